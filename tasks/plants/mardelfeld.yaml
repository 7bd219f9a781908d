format: biogasbench-plant/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Mardelfeld
tier: hard
look: {text: note, sketch: hand, pdf: table}
about:
  en: The district's waste company runs the site. The insurer has asked for up-to-date plant data.
  de: Der Entsorgungsbetrieb des Landkreises betreibt den Standort. Der Versicherer hat um aktuelle Anlagendaten gebeten.
feed:
  en: It takes in about 111 t of food waste and 62 t of vegetable residues a day.
  de: Angenommen werden täglich etwa 111 t Speisereste und 62 t Gemüseabfälle.
components:
  H1: {role: hydrolysis, L: 17.5 m, W: 10 m, H_wall: 6 m, fill_fraction: 89 %, V_gas: 120 m³, T_ad: 29 °C}
  F1: {role: fermenter, line: A, D: 22000 mm, H_wall: 9 m, freeboard: 0.9 m, V_gas: 595 m³, T_ad: 50.5 °C}
  N1: {role: post_digester, line: A, V_gross: 3390 m³, fill_fraction: 85 %, V_gas: 790 m³, T_ad: 309.15 K}
  F2: {role: fermenter, line: B, like: F1, D: F1 + 2 m, freeboard: 1.15 m, T_ad: 323.15 K}
  N2: {role: post_digester, line: B, like: N1}
  F3: {role: fermenter, line: C, like: F2, D: F2 - 3 m, freeboard: 90 cm, T_ad: 323.65 K}
  N3: {role: post_digester, line: C, like: N2, fill_fraction: 81 %, V_gas: 825 m³}
  P1: {role: pump, pump_type: progressive_cavity, Q_nom: 36 m³/h, pressure_head: 32 m}
  G1: {role: digestate_store, D: 44 m, H_wall: 7 m, fill_fraction: 83 %, V_gas: 5065 m³, T_ad: 299.65 K}
  G2: {role: digestate_store, D: 41 m, H_wall: 8 m, fill_fraction: 76 %, V_gas: 4115 m³, T_ad: 298.15 K}
  S1: {role: separator, separator_type: belt_press, separation_efficiency: 45 %}
  P2: {role: pump, pump_type: progressive_cavity, Q_nom: 250 l/min, pressure_head: 15 m}
  P3: {role: pump, pump_type: progressive_cavity, Q_nom: 24 m³/h, pressure_head: 12 m}
  P4: {role: pump, pump_type: piston, Q_nom: 1080 m³/d, pressure_head: 37 m}
  M1: {role: chp, P_el_nom: 637 kW, P_th: 662 kW, P_fuel: 1.574 MW}
  U1: {role: upgrading, capacity_m3h: 820 m³/h, ch4_recovery: 98.8 %, ch4_content_in: 61 %, ch4_content_out: 98 %}
  HK1: {role: heating, target_temperature: 51.5 °C, heat_loss_coefficient: 1290 W/K}
  HK2: {role: heating, target_temperature: 52.5 °C, heat_loss_coefficient: 1250 W/K}
  HK3: {role: heating, target_temperature: 52.5 °C, heat_loss_coefficient: 0.97 kW/K}
  K1: {role: boiler, P_th_nom: 880 kW, efficiency: 87 %, fuel_type: dual}
  R1: {role: mixer, mixer_type: propeller, power_installed: 9 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R3: {role: mixer, mixer_type: jet, power_installed: 9 kW}
  F4: {role: fermenter, status: decommissioned, D: 15 m, H_wall: 6000 mm, fill_fraction: 90 %, V_gas: 155 m³, T_ad: 312.65 K}
  R4: {role: mixer, status: option, mixer_type: paddle, power_installed: 18.5 kW}
connections:
  liquid:
  - F1 -> N1
  - F2 -> N2
  - F3 -> N3
  - H1 -> P1 -> F1, F2, F3
  - N1, N2 -> P2 -> S1 -> G1
  - N3 -> P3 -> G2
  - S1 -> P4 -> H1
  gas:
  - H1, F1, N1, F3, N3, G2 -> M1
  - F2, N2, G1 -> U1
  - F1 -> K1
  heat:
  - HK1 -> F1
  - HK2 -> F3
  - HK3 -> F2
  - M1 -> HK1, HK2, HK3
  - K1 -> HK2
  power:
  - R1 -> F1
  - R2 -> F2
  - R3 -> F3
  - R4 -> N1
addendum:
- {change: P2.pressure_head, to: 18 m}
- {change: P4.pressure_head, to: 40 m}
- {cancel: R2}
- {reroute: F2 -> N2, to: F2 -> N1}
- {order: R4}
- {change: F2.T_ad, to: 50.5 °C}
- {reroute: F1 -> N1, to: F1 -> N2}
- {withdraw: 1}
withheld: [G1.fill_fraction, G2.T_ad, P3.Q_nom, U1.capacity_m3h, HK1.heat_loss_coefficient, HK2.heat_loss_coefficient]
