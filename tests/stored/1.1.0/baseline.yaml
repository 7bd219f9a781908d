format: biogasbench-baseline/2
threshold: 80.0
significance: 1.0
leeway: 10.0
cases:
  pond-sketch-en-incomplete:
    task: pond-sketch-en-incomplete
    description: ''
    skip: []
    saved: '2026-12-25T19:22:46Z'
    model: anthropic/loopback
    repeats: 1
    solved: 0
    suite: pond.yaml
    fingerprint: b348d672fde9350a
    rules:
      pdf_as_image: false
      pdf_as_document: false
      max_image_edge: null
      image_detail: null
      track: tools
      rounds: 3
      oracle_scope: withheld
      budgets:
        turns: 30
        questions: 100
        looks: 20
        builds: 10
      scoring_version: 1
      prompt: 8c36aeecb5ba4eb0
      oracle: rules/1
    steps:
      questions:
      - How large is the gas space of G1?
      facts:
      - G1.V_gas
      build: 100.0
      completeness: 100.0
      measures: 88.89
      no_inventions: 100.0
  pond-text-en-incomplete:
    task: pond-text-en-incomplete
    description: ''
    skip: []
    saved: '2026-12-25T19:22:46Z'
    model: anthropic/loopback
    repeats: 1
    solved: 1
    suite: pond.yaml
    fingerprint: e743606477f8fce4
    rules:
      pdf_as_image: false
      pdf_as_document: false
      max_image_edge: null
      image_detail: null
      track: tools
      rounds: 3
      oracle_scope: withheld
      budgets:
        turns: 30
        questions: 100
        looks: 20
        builds: 10
      scoring_version: 1
      prompt: 8c36aeecb5ba4eb0
      oracle: rules/1
    steps:
      questions:
      - How large is the gas space of G1?
      facts:
      - G1.V_gas
      build: 100.0
      completeness: 100.0
      measures: 100.0
      no_inventions: 100.0
