"""From a report to the outcome of each gate."""
