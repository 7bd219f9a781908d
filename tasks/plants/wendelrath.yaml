format: biogasbench-plant/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Wendelrath
tier: hard
look: {text: note, sketch: scan, pdf: datasheet}
about:
  en: The plant adjoins a cannery on an industrial estate. Access is by a single farm track.
  de: Die Anlage grenzt im Gewerbegebiet an eine Konservenfabrik. Die Zufahrt erfolgt über einen einspurigen Wirtschaftsweg.
feed:
  en: It takes in about 87 t of food waste and 65 t of vegetable residues a day.
  de: Angenommen werden täglich etwa 87 t Speisereste und 65 t Gemüseabfälle.
components:
  H1: {role: hydrolysis, V_gross: 1080 m³, fill_fraction: 89 %, V_gas: 120 m³, T_ad: 31.5 °C}
  F1: {role: fermenter, line: A, D: 23 m, H_wall: 600 cm, fill_fraction: 89 %, V_gas: 665 m³, T_ad: 316.65 K}
  N1: {role: post_digester, line: A, D: 21500 mm, H_wall: 8 m, fill_fraction: 86 %, V_gas: 695 m³, T_ad: 37.5 °C}
  F2: {role: fermenter, line: B, like: F1, T_ad: 316.15 K}
  N2: {role: post_digester, line: B, like: N1, D: N1 - 2 m, H_wall: N1 - 0.5 m}
  F3: {role: fermenter, line: C, like: F2, H_wall: 5.5 m, fill_fraction: 85 %, V_gas: F2 - 25 m³, T_ad: 43.5 °C}
  N3: {role: post_digester, line: C, like: N2, D: N2 + 2 m, H_wall: N2 + 0.5 m, fill_fraction: 83 %, T_ad: 309.65 K}
  F4: {role: fermenter, line: D, like: F3, H_wall: F3 + 0.5 m, fill_fraction: 89 %, V_gas: F3 + 25 m³}
  N4: {role: post_digester, line: D, like: N3, fill_fraction: 86 %, V_gas: N3 - 25 m³, T_ad: 310.65 K}
  G1: {role: digestate_store, D: 37.5 m, H_wall: 8000 mm, freeboard: 150 cm, V_gas: 3065 m³, T_ad: 20.5 °C}
  G2: {role: digestate_store, D: 38000 mm, H_wall: 7 m, fill_fraction: 74 %, V_gas: 3095 m³, T_ad: 290.65 K}
  S1: {role: separator, separator_type: decanter, separation_efficiency: 79 %}
  M1: {role: chp, P_el_nom: 901 kW, P_th: 964 kW, P_fuel: 2.175 MW}
  M2: {role: chp, like: M1, P_th: 989 kW}
  M3: {role: chp, like: M2, P_th: 954 kW}
  M4: {role: chp, like: M3, P_th: 949 kW}
  HK1: {role: heating, target_temperature: 44.5 °C, heat_loss_coefficient: 1.6 kW/K}
  HK2: {role: heating, target_temperature: 45 °C, heat_loss_coefficient: 1.76 kW/K}
  K1: {role: boiler, P_th_nom: 820 kW, P_fuel: 0.953 MW, fuel_type: natural_gas}
  R1: {role: mixer, mixer_type: propeller, power_installed: 22 kW}
  R2: {role: mixer, mixer_type: propeller, power_installed: 9 kW}
  R3: {role: mixer, mixer_type: propeller, power_installed: 11 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 17 kW}
  R5: {role: mixer, mixer_type: propeller, power_installed: 11 kW}
  K2: {role: boiler, status: option, P_th_nom: 410 kW, efficiency: 88 %, fuel_type: natural_gas}
  F5: {role: fermenter, status: decommissioned, V_liq: 890 m³, V_gas: 175 m³, T_ad: 38 °C}
  R6: {role: mixer, status: option, mixer_type: paddle, power_installed: 22 kW}
connections:
  liquid:
  - F1 -> N1
  - F2 -> N2
  - F3 -> N3
  - F4 -> N4
  - H1 -> F1, F2, F3, F4
  - N1, N3 -> G1
  - N2, N4 -> G2
  - G2 -> S1
  - S1 -> H1
  gas:
  - H1, F3, N3 -> M1
  - F1, N1, G1 -> M2
  - F4, N4, G2 -> M3
  - F2, N2 -> M4
  heat:
  - HK1 -> F1, F3
  - HK2 -> F2, F4
  - M1, M2, M3, M4 -> HK1, HK2
  - K1 -> HK1
  - K2 -> HK2
  power:
  - R1 -> F1
  - R2 -> F2
  - R3 -> F3
  - R4 -> F4
  - R5 -> N4
  - R6 -> N2
addendum:
- {change: F3.fill_fraction, to: 89 %}
- {change: M1.P_th, to: 989 kW}
- {change: N2.H_wall, to: 8 m}
- {order: R6}
- {reroute: G2 -> S1, to: G1 -> S1}
- {withdraw: 2}
withheld: [H1.V_gas, H1.T_ad, G1.V_gas, S1.separator_type, HK1.heat_loss_coefficient, HK2.heat_loss_coefficient, R2.power_installed, R4.mixer_type, R4.power_installed, R6.mixer_type]
