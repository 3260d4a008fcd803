"""What each child knows: the stored observations, and the learner model that reads them."""
