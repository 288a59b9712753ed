"""The one handshake, and reading and writing a socket."""
