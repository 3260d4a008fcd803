"""Questions chosen for one child: practice, warm-ups, and side questions between game turns."""
