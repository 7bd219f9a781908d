format: biogasbench-baseline/1
threshold: 80.0
cases:
  farm-text-en-complete:
    task: farm-text-en-complete
    description: ''
    skip: []
    saved: '2026-12-25T12:54:22Z'
    model: agent/scripted
    repeats: 1
    suite: custom
    fingerprint: 4c64608f35c8af9b
    rules:
      scoring_version: 1
      prompt: 1b87aeafdc2061d6
      oracle: rules/1
      rounds: 3
      pdf_as_image: false
    steps:
      questions: []
      facts: []
      build: 100.0
      completeness: 100.0
      measures: 100.0
      no_inventions: 100.0
  farm-text-en-incomplete:
    task: farm-text-en-incomplete
    description: ''
    skip: []
    saved: '2026-12-25T12:54:22Z'
    model: agent/scripted
    repeats: 1
    suite: custom
    fingerprint: 651e5d468f7f68b4
    rules:
      scoring_version: 1
      prompt: 1b87aeafdc2061d6
      oracle: rules/1
      rounds: 3
      pdf_as_image: false
    steps:
      questions:
      - What is the temperature of F1?
      facts:
      - F1.T_ad
      build: 100.0
      completeness: 100.0
      measures: 77.78
      no_inventions: 100.0
