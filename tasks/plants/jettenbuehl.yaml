format: biogasbench-plant/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Jettenbühl
tier: hard
look: {text: permit, sketch: cad, pdf: datasheet}
about:
  en: The plant adjoins a cannery on an industrial estate. Access is by a single farm track.
  de: Die Anlage grenzt im Gewerbegebiet an eine Konservenfabrik. Die Zufahrt erfolgt über einen einspurigen Wirtschaftsweg.
feed:
  en: It takes in about 134 t of food waste and 84 t of vegetable residues a day.
  de: Angenommen werden täglich etwa 134 t Speisereste und 84 t Gemüseabfälle.
components:
  F1: {role: fermenter, line: A, V_gross: 2990 m³, fill_fraction: 88 %, V_gas: 375 m³, T_ad: 313.65 K}
  N1: {role: post_digester, line: A, D: 22.5 m, H_wall: 8 m, fill_fraction: 88 %, V_gas: 695 m³, T_ad: 39.5 °C}
  F2: {role: fermenter, line: B, like: F1, V_gross: F1 + 260 m³, fill_fraction: 85 %, T_ad: 39 °C}
  N2: {role: post_digester, line: B, like: N1, fill_fraction: 83 %}
  F3: {role: fermenter, line: C, like: F2, V_gross: 2990 m³, fill_fraction: 84 %, T_ad: 313.65 K}
  N3: {role: post_digester, line: C, like: N2, D: N2 - 1 m, fill_fraction: 88 %}
  F4: {role: fermenter, line: D, like: F3, T_ad: 39 °C}
  N4: {role: post_digester, line: D, like: N3, D: N3 + 3 m}
  G1: {role: digestate_store, D: 38.5 m, H_wall: 8 m, freeboard: 1.35 m, V_gas: 3815 m³, T_ad: 290.65 K}
  G2: {role: digestate_store, D: 44 m, H_wall: 7 m, fill_fraction: 73 %, V_gas: 5005 m³, T_ad: 23 °C}
  S1: {role: separator, separator_type: decanter, separation_efficiency: 80 %}
  P1: {role: pump, pump_type: progressive_cavity, Q_nom: 45 m³/h, pressure_head: 22 m}
  M1: {role: chp, P_el_nom: 901 kW, P_th: 944 kW, P_fuel: 2.141 MW}
  U1: {role: upgrading, capacity_m3h: 1050 m³/h, ch4_recovery: 99 %, ch4_content_in: 60.5 %, ch4_content_out: 97.5 %}
  HK1: {role: heating, target_temperature: 41.5 °C, heat_loss_coefficient: 2180 W/K}
  HK2: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 2.43 kW/K}
  K1: {role: boiler, P_th_nom: 1140 kW, P_fuel: 1239 kW, fuel_type: biogas}
  R1: {role: mixer, mixer_type: jet, power_installed: 13 kW}
  R2: {role: mixer, mixer_type: jet, power_installed: 9 kW}
  R3: {role: mixer, mixer_type: paddle, power_installed: 22 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 9 kW}
  K2: {role: boiler, status: option, P_th_nom: 570 kW, efficiency: 93 %, fuel_type: natural_gas}
  R5: {role: mixer, status: option, mixer_type: jet, power_installed: 9 kW}
connections:
  liquid:
  - F1 -> N1
  - F2 -> N2
  - F3 -> N3
  - F4 -> N4
  - N1, N2 -> S1 -> G1
  - N3, N4 -> P1 -> G2
  gas:
  - F2, N2, F4, N4, G1 -> M1
  - F1, N1, F3, N3, G2 -> U1
  - F2 -> K1
  heat:
  - HK1 -> F1, F3
  - HK2 -> F2, F4
  - M1 -> HK1, HK2
  - K1 -> HK1
  - K2 -> HK2
  power:
  - R1 -> F1
  - R2 -> F2
  - R3 -> F3
  - R4 -> F4
  - R5 -> G2
addendum:
- {order: R5}
- {change: G2.fill_fraction, to: 76 %}
- {change: F2.T_ad, to: 40.5 °C}
- {cancel: R4}
withheld: [G2.T_ad, S1.separation_efficiency, P1.Q_nom, U1.capacity_m3h, R3.mixer_type, R3.power_installed, gas_routing]
