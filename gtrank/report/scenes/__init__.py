"""What each view shows, as functions that serve both its page and the frames of its sliders."""
