"""Playing a level: in the campaign, in a pack, or in Endless."""
