format: biogasbench-plant/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Hollenspring
tier: hard
look: {text: email, sketch: scan, pdf: table}
about:
  en: The plant stands on the grounds of a former grain store. The ground is heavy clay with a high water table.
  de: Die Anlage steht auf dem Gelände eines früheren Getreidelagers. Der Baugrund ist schwerer Lehm mit hohem Grundwasserstand.
feed:
  en: The daily ration is about 80 t of maize silage, 24 t of grass silage and 59 m³ of pig slurry.
  de: Die Tagesration liegt bei etwa 80 t Maissilage, 24 t Grassilage und 59 m³ Schweinegülle.
components:
  F1: {role: fermenter, line: A, D: 25 m, H_wall: 7500 mm, freeboard: 80 cm, V_gas: 765 m³, T_ad: 40.5 °C}
  N1: {role: post_digester, line: A, D: 23000 mm, H_wall: 9 m, fill_fraction: 90 %, V_gas: 805 m³, T_ad: 38 °C}
  F2: {role: fermenter, line: B, like: F1, D: 27 m, H_wall: F1 + 1 m}
  N2: {role: post_digester, line: B, like: N1}
  F3: {role: fermenter, line: C, like: F2, D: 25000 mm, H_wall: F2 - 0.5 m}
  N3: {role: post_digester, line: C, like: N2}
  G1: {role: digestate_store, D: 44 m, H_wall: 7 m, fill_fraction: 74 %, V_gas: 5860 m³, T_ad: 18.5 °C}
  G2: {role: digestate_store, D: 41000 mm, H_wall: 7000 mm, fill_fraction: 74 %, V_gas: 4665 m³, T_ad: 294.65 K}
  S1: {role: separator, separator_type: vibrating_screen, separation_efficiency: 29 %}
  P1: {role: pump, pump_type: centrifugal, Q_nom: 216 m³/d, pressure_head: 40 m}
  P2: {role: pump, pump_type: progressive_cavity, Q_nom: 36 m³/h, pressure_head: 32 m}
  M1: {role: chp, P_el_nom: 637 kW, eta_el: 41.1 %, eta_th: 42 %}
  U1: {role: upgrading, capacity_m3h: 820 m³/h, ch4_recovery: 99.6 %, ch4_content_in: 53 %, ch4_content_out: 96.5 %}
  HK1: {role: heating, target_temperature: 42.5 °C, heat_loss_coefficient: 1130 W/K}
  HK2: {role: heating, target_temperature: 41.5 °C, heat_loss_coefficient: 1.03 kW/K}
  HK3: {role: heating, target_temperature: 42.5 °C, heat_loss_coefficient: 1.03 kW/K}
  R1: {role: mixer, mixer_type: paddle, power_installed: 9 kW}
  R2: {role: mixer, mixer_type: propeller, power_installed: 17 kW}
  R3: {role: mixer, mixer_type: propeller, power_installed: 7.5 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R5: {role: mixer, mixer_type: jet, power_installed: 22 kW}
  M2: {role: chp, status: alternative, instead_of: M1, P_el_nom: 526 kW, P_th: 538 kW, P_fuel: 1289 kW}
  F4: {role: fermenter, status: decommissioned, D: 18 m, H_wall: 6 m, fill_fraction: 92 %, V_gas: 235 m³, T_ad: 39.5 °C}
connections:
  liquid:
  - F1 -> N1
  - F2 -> N2
  - F3 -> N3
  - N1, N2, N3 -> P1 -> S1 -> G1
  - G1 -> G2
  - S1 -> P2 -> F1, F3
  gas:
  - F2, N2, F3, N3, G1 -> M1
  - F1, N1, G2 -> U1
  heat:
  - HK1 -> F3
  - HK2 -> F1
  - HK3 -> F2
  - M1 -> HK1, HK2, HK3
  power:
  - R1 -> F1
  - R2 -> F2
  - R3 -> F3
  - R4 -> G1
  - R5 -> N1
addendum:
- {change: F1.H_wall, to: 8 m}
- {change: P1.Q_nom, to: 12 m³/h}
- {cancel: R3}
- {change: F2.D, to: 25 m}
- {withdraw: 3}
withheld: [G1.T_ad, S1.separator_type, S1.separation_efficiency, P1.pressure_head, U1.ch4_recovery, R2.power_installed, R4.power_installed, R5.mixer_type, R5.power_installed, digestate_cascade]
