"""Who saw it first: each claim's standing, and the thread of those who took it from an agent."""
