"""What happened in a room, as sentences, charts, tables and a debrief."""
