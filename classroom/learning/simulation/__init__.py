"""Made-up children for the demo class, and how an activity takes part in their lessons."""
