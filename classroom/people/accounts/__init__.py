"""Teachers, their invitations and the school's settings."""
