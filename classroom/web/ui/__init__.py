"""What every page shares: styles, template tags, htmx replies and error pages."""
