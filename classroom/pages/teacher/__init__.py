"""The teacher's pages for running a lesson, and the projector."""
