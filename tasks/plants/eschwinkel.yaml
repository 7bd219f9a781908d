format: biogasbench-plant/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Eschwinkel
tier: hard
look: {text: visit, sketch: hand, pdf: datasheet}
about:
  en: The site treats residues from the region's food industry. A change of substrates is being considered for next year.
  de: Der Standort verwertet Reststoffe aus der Lebensmittelwirtschaft der Region. Für das kommende Jahr wird ein Substratwechsel erwogen.
feed:
  en: It takes in about 48 t of food waste and 33 t of vegetable residues a day.
  de: Angenommen werden täglich etwa 48 t Speisereste und 33 t Gemüseabfälle.
components:
  H1: {role: hydrolysis, D: 12 m, H_wall: 6000 mm, fill_fraction: 89 %, V_gas: 95 m³, T_ad: 302.65 K}
  F1: {role: fermenter, line: A, D: 19.5 m, H_wall: 600 cm, fill_fraction: 90 %, V_gas: 405 m³, T_ad: 327.15 K}
  N1: {role: post_digester, line: A, D: 21 m, H_wall: 600 cm, fill_fraction: 92 %, V_gas: 435 m³, T_ad: 312.65 K}
  F2: {role: fermenter, line: B, like: F1}
  N2: {role: post_digester, line: B, like: N1, H_wall: N1 + 0.5 m, T_ad: 38 °C}
  F3: {role: fermenter, line: C, like: F2, V_gas: 420 m³}
  N3: {role: post_digester, line: C, like: N2, T_ad: 312.65 K}
  P1: {role: pump, pump_type: centrifugal, Q_nom: 36 m³/h, pressure_head: 12 m}
  G1: {role: digestate_store, D: 30500 mm, H_wall: 7000 mm, fill_fraction: 80 %, V_gas: 1470 m³, T_ad: 293.15 K}
  G2: {role: digestate_store, D: 28.5 m, H_wall: 8 m, freeboard: 135 cm, V_gas: 1430 m³, T_ad: 290.15 K}
  S1: {role: separator, separator_type: vibrating_screen, separation_efficiency: 30 %}
  P2: {role: pump, pump_type: piston, Q_nom: 15 m³/h, pressure_head: 24 m}
  M1: {role: chp, P_el_nom: 0.637 MW, eta_el: 40.9 %, eta_th: 41.7 %}
  M2: {role: chp, P_el_nom: 1203 kW, eta_el: 42.8 %, eta_th: 42.4 %}
  HK1: {role: heating, target_temperature: 55 °C, heat_loss_coefficient: 1640 W/K}
  HK2: {role: heating, target_temperature: 55.5 °C, heat_loss_coefficient: 0.61 kW/K}
  R1: {role: mixer, mixer_type: propeller, power_installed: 22 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 11 kW}
  R3: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R4: {role: mixer, status: option, mixer_type: propeller, power_installed: 7.5 kW}
  M3: {role: chp, status: alternative, instead_of: M2, P_el_nom: 901 kW, P_th: 973 kW, P_fuel: 2162 kW}
connections:
  liquid:
  - F1 -> N1
  - F2 -> N2
  - F3 -> N3
  - H1 -> P1 -> F1, F2, F3
  - N1, N2 -> S1 -> G1
  - N3 -> G2
  - S1 -> P2 -> H1
  gas:
  - H1, F1, N1, F3, N3, G2 -> M1
  - F2, N2, G1 -> M2
  heat:
  - HK1 -> F1, F3
  - HK2 -> F2
  - M1 -> HK1
  - M2 -> HK2
  power:
  - R1 -> F1
  - R2 -> F2
  - R3 -> F3
  - R4 -> G2
addendum:
- {change: P2.pressure_head, to: 18 m}
- {cancel: R1}
- {change: H1.V_gas, to: 60 m³}
- {withdraw: 2}
withheld: [H1.fill_fraction, P1.pump_type, S1.separator_type, P2.pump_type, P2.Q_nom, M2.eta_th, R2.power_installed, heat_routing]
