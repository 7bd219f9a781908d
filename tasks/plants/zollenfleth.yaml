format: biogasbench-plant/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Zollenfleth
tier: hard
look: {text: visit, sketch: cad, pdf: letter}
about:
  en: The site lies among the fields that supply it. The insurer has asked for up-to-date plant data.
  de: Der Standort liegt inmitten der Flächen, die ihn versorgen. Der Versicherer hat um aktuelle Anlagendaten gebeten.
feed:
  en: The daily ration is about 100 t of maize silage, 32 t of grass silage and 66 m³ of pig slurry.
  de: Die Tagesration liegt bei etwa 100 t Maissilage, 32 t Grassilage und 66 m³ Schweinegülle.
components:
  F1: {role: fermenter, line: A, D: 22.5 m, H_wall: 8 m, fill_fraction: 91 %, V_gas: 540 m³, T_ad: 43.5 °C}
  N1: {role: post_digester, line: A, D: 25000 mm, H_wall: 8 m, freeboard: 0.75 m, V_gas: 775 m³, T_ad: 36.5 °C}
  F2: {role: fermenter, line: B, like: F1, H_wall: 7.5 m}
  N2: {role: post_digester, line: B, like: N1}
  F3: {role: fermenter, line: C, like: F2, H_wall: 8500 mm, V_gas: F2 - 15 m³}
  N3: {role: post_digester, line: C, like: N2, H_wall: 7.5 m}
  F4: {role: fermenter, line: D, like: F3, H_wall: F3 - 0.5 m, V_gas: F3 + 15 m³, T_ad: 315.65 K}
  N4: {role: post_digester, line: D, like: N3, H_wall: 8000 mm, freeboard: 1.15 m, V_gas: N3 + 15 m³}
  G1: {role: digestate_store, D: 39500 mm, H_wall: 9 m, freeboard: 1.95 m, V_gas: 3625 m³, T_ad: 19.5 °C}
  G2: {role: digestate_store, D: 35.5 m, H_wall: 9 m, fill_fraction: 79 %, V_gas: 2835 m³, T_ad: 24.5 °C}
  S1: {role: separator, separator_type: screw_press, separation_efficiency: 55 %}
  P1: {role: pump, pump_type: centrifugal, Q_nom: 576 m³/d, pressure_head: 25 m}
  P2: {role: pump, pump_type: progressive_cavity, Q_nom: 288 m³/d, pressure_head: 18 m}
  P3: {role: pump, pump_type: centrifugal, Q_nom: 864 m³/d, pressure_head: 12 m}
  M1: {role: chp, P_el_nom: 1501 kW, P_th: 1431 kW, P_fuel: 3.515 MW}
  M2: {role: chp, like: M1, P_th: 1371 kW}
  M3: {role: chp, like: M2, P_th: 1431 kW}
  M4: {role: chp, like: M3, P_th: 1361 kW}
  HK1: {role: heating, target_temperature: 45 °C, heat_loss_coefficient: 2480 W/K}
  HK2: {role: heating, target_temperature: 45 °C, heat_loss_coefficient: 2.21 kW/K}
  R1: {role: mixer, mixer_type: jet, power_installed: 17 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R3: {role: mixer, mixer_type: jet, power_installed: 22 kW}
  R4: {role: mixer, mixer_type: jet, power_installed: 17 kW}
  R5: {role: mixer, mixer_type: paddle, power_installed: 7.5 kW}
  R6: {role: mixer, status: option, mixer_type: paddle, power_installed: 18.5 kW}
  F5: {role: fermenter, status: decommissioned, V_liq: 720 m³, V_gas: 115 m³, T_ad: 311.65 K}
connections:
  liquid:
  - F1 -> N1
  - F2 -> N2
  - F3 -> N3
  - F4 -> N4
  - N1, N2 -> P1 -> S1 -> G1
  - N3, N4 -> P2 -> G2
  - S1 -> P3 -> F2
  gas:
  - F2, N2, G1 -> M1
  - F3, N3, G2 -> M2
  - F4, N4 -> M3
  - F1, N1 -> M4
  heat:
  - HK1 -> F1, F3
  - HK2 -> F2, F4
  - M1, M2, M3, M4 -> HK1, HK2
  power:
  - R1 -> F1
  - R2 -> F2
  - R3 -> F3
  - R4 -> F4
  - R5 -> G2
  - R6 -> N4
addendum:
- {order: R6}
- {change: HK2.heat_loss_coefficient, to: 2.09 kW/K}
- {change: N3.H_wall, to: 8 m}
withheld: [G1.T_ad, S1.separation_efficiency, P1.pump_type, P1.Q_nom, R1.mixer_type, R3.mixer_type, R3.power_installed, R5.power_installed, R6.power_installed, gas_routing]
