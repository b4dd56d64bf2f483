"""Comparisons, designs and studies as sentences, pictures and the brief."""
