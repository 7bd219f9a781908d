format: biogasbench-plant/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Oberlauch
tier: hard
look: {text: visit, sketch: scan, pdf: letter}
about:
  en: The site treats residues from the region's food industry. The nearest houses are on the far side of a wood.
  de: Der Standort verwertet Reststoffe aus der Lebensmittelwirtschaft der Region. Die nächste Wohnbebauung liegt jenseits eines Waldstücks.
feed:
  en: It takes in about 68 t of food waste and 46 t of vegetable residues a day.
  de: Angenommen werden täglich etwa 68 t Speisereste und 46 t Gemüseabfälle.
components:
  H1: {role: hydrolysis, L: 20 m, W: 8 m, H_wall: 6000 mm, fill_fraction: 92 %, V_gas: 75 m³, T_ad: 28 °C}
  F1: {role: fermenter, line: A, D: 21 m, H_wall: 800 cm, freeboard: 100 cm, V_gas: 625 m³, T_ad: 54 °C}
  N1: {role: post_digester, line: A, D: 22000 mm, H_wall: 700 cm, freeboard: 0.65 m, V_gas: 480 m³, T_ad: 40 °C}
  F2: {role: fermenter, line: B, like: F1}
  N2: {role: post_digester, line: B, like: N1, D: N1 - 1.5 m, T_ad: 312.15 K}
  F3: {role: fermenter, line: C, like: F2}
  N3: {role: post_digester, line: C, like: N2, D: N2 + 1.5 m, T_ad: 40 °C}
  G1: {role: digestate_store, V_gross: 7330 m³, fill_fraction: 86 %, V_gas: 2865 m³, T_ad: 18.5 °C}
  G2: {role: digestate_store, D: 29 m, H_wall: 900 cm, fill_fraction: 77 %, V_gas: 1140 m³, T_ad: 291.65 K}
  S1: {role: separator, separator_type: screw_press, separation_efficiency: 59 %}
  P1: {role: pump, pump_type: piston, Q_nom: 300 l/min, pressure_head: 18 m}
  P2: {role: pump, pump_type: piston, Q_nom: 45 m³/h, pressure_head: 25 m}
  P3: {role: pump, pump_type: piston, Q_nom: 15 m³/h, pressure_head: 28 m}
  M1: {role: chp, P_el_nom: 0.45 MW, eta_el: 39.5 %, eta_th: 46.6 %}
  U1: {role: upgrading, capacity_m3h: 13920 m³/d, ch4_recovery: 99.4 %, ch4_content_in: 57.5 %, ch4_content_out: 96.5 %}
  HK1: {role: heating, target_temperature: 56.5 °C, heat_loss_coefficient: 830 W/K}
  HK2: {role: heating, target_temperature: 55.5 °C, heat_loss_coefficient: 780 W/K}
  HK3: {role: heating, target_temperature: 55 °C, heat_loss_coefficient: 0.8 kW/K}
  K1: {role: boiler, P_th_nom: 540 kW, P_fuel: 0.628 MW, fuel_type: dual}
  R1: {role: mixer, mixer_type: paddle, power_installed: 7.5 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 9 kW}
  R3: {role: mixer, mixer_type: propeller, power_installed: 22 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 7.5 kW}
  R5: {role: mixer, mixer_type: jet, power_installed: 22 kW}
  R6: {role: mixer, status: option, mixer_type: propeller, power_installed: 7.5 kW}
  M2: {role: chp, status: alternative, instead_of: M1, P_el_nom: 0.549 MW, P_th: 562 kW, P_fuel: 1353 kW}
  K2: {role: boiler, status: option, P_th_nom: 250 kW, efficiency: 86 %, fuel_type: natural_gas}
connections:
  liquid:
  - F1 -> N1
  - F2 -> N2
  - F3 -> N3
  - H1 -> F1, F2, F3
  - N1, N2 -> P1 -> G1
  - N3 -> P2 -> G2
  - G2 -> S1
  - S1 -> P3 -> H1
  gas:
  - H1, F1, N1, F2, N2, G2 -> M1
  - F3, N3, G1 -> U1
  - F2 -> K1
  heat:
  - HK1 -> F3
  - HK2 -> F1
  - HK3 -> F2
  - M1 -> HK1, HK2, HK3
  - K1 -> HK1
  - K2 -> HK2
  power:
  - R1 -> F1
  - R2 -> F2
  - R3 -> F3
  - R4 -> G1
  - R5 -> N3
  - R6 -> N2
addendum:
- {order: M2}
- {reroute: G2 -> S1, to: G1 -> S1}
- {change: G2.fill_fraction, to: 80 %}
- {change: P3.pressure_head, to: 22 m}
- {change: N2.D, to: 22 m}
withheld: [G1.V_gas, P2.pump_type, P3.pump_type, P3.Q_nom, U1.ch4_recovery, U1.ch4_content_in, U1.ch4_content_out]
