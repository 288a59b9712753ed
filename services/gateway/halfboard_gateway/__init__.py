"""The gateway service: HTTP, WebSockets, identity and the web client."""
