"""The library that the services and the command line share."""
