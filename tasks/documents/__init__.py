"""Users' own pictures and PDFs, turned into what a model is sent."""
