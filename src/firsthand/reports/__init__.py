"""Ways to show reports. Each format is a module with `write(reports, out)`."""
