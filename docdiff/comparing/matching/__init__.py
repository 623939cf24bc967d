"""Says which entities, graphs, pages and members are the same in two builds."""
