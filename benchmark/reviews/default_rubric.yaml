format: biogasbench-rubric/1
name: default
version: 1  # Raise it with every change below.
description: >
  For an oracle's answer to a question about a biogas plant, and for an explanation of why an episode of
  a benchmark lost points.
dimensions:
  accuracy:
    trigger: The output states something about the plant or the episode that the context confirms or contradicts.
    pass: Every such statement agrees with the context, and every guess is marked as one.
    fail:
      - A value, unit, component, connection or event contradicts the context.
      - A guess about a cause is given as a fact.
    boundary:
      - Another unit, a sensible rounding, and German or English spelling of a number are no faults.
      - A value that the context neither holds nor rules out is too little evidence, not a fault.
      - Leaving something out, or saying that it is not known, belongs to completeness.
      - A true statement that is hard to use belongs to usefulness.
  completeness:
    trigger: The input asks for something definite that the context holds.
    pass: The output addresses every such thing. An explanation gives a cause and addresses every finding.
    fail:
      - Something that was asked for, and that the context holds, is left out or said to be unknown.
      - An explanation of an episode that was not scored does not say so.
    boundary:
      - What was not asked for need not be given. The oracle rightly declines to give everything at once.
      - A thing that is addressed wrongly is addressed. That fault belongs to accuracy.
      - A thing that is addressed unclearly is addressed. That fault belongs to usefulness.
  usefulness:
    trigger: The output gives a value, a route or advice, or asks for a better question.
    pass: A reader can act on what is given without guessing what it means.
    fail:
      - A value lacks its unit, or it is unclear which component it belongs to.
      - Advice names nothing definite to do or to check.
      - What matters is buried in text that has no bearing on the input.
    boundary:
      - Take the statements as true. Whether they are belongs to accuracy.
      - Judge only what is there. Something asked for and left out belongs to completeness.
      - Brevity, tone and language are no faults.
