"""The NATS adapter. Nothing outside this package imports the NATS client."""
