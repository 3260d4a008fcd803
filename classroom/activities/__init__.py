"""What a step of a lesson can be. No activity imports another."""
