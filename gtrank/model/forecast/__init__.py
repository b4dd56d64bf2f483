"""The model of a forecast: today's outlets, the rules that change, and who then closes."""
