"""The web server: the ASGI application, its thread pools, the embedded worker and health checks."""
