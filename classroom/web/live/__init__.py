"""Server-sent events: publishing to channels and holding open streams."""
