"""An episode as an environment that calls no model: prompts, replies, tools and grading."""
