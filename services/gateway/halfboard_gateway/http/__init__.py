"""The HTTP routes, their middleware and their OpenAPI description."""
