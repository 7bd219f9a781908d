format: biogasbench-plant/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Colmrath
tier: hard
look: {text: note, sketch: cad, pdf: letter}
about:
  en: The site lies among the fields that supply it. The insurer has asked for up-to-date plant data.
  de: Der Standort liegt inmitten der Flächen, die ihn versorgen. Der Versicherer hat um aktuelle Anlagendaten gebeten.
feed:
  en: The daily ration is about 41 t of maize silage, 12 t of grass silage and 27 m³ of pig slurry.
  de: Die Tagesration liegt bei etwa 41 t Maissilage, 12 t Grassilage und 27 m³ Schweinegülle.
components:
  F1: {role: fermenter, line: A, L: 39.5 m, W: 8 m, H_wall: 6 m, freeboard: 0.55 m, V_gas: 165 m³, T_ad: 324.15 K}
  N1: {role: post_digester, line: A, V_gross: 1820 m³, fill_fraction: 91 %, V_gas: 410 m³, T_ad: 39 °C}
  F2: {role: fermenter, line: B, like: F1, H_wall: 7 m}
  N2: {role: post_digester, line: B, like: N1, fill_fraction: 86 %}
  F3: {role: fermenter, line: C, like: F2, H_wall: F2 - 1 m, V_gas: F2 - 25 m³, T_ad: 323.15 K}
  N3: {role: post_digester, line: C, like: N2, V_gross: N2 + 260 m³, fill_fraction: 91 %, V_gas: 445 m³, T_ad: 37.5 °C}
  G1: {role: digestate_store, D: 42 m, H_wall: 7 m, fill_fraction: 73 %, V_gas: 3815 m³, T_ad: 294.65 K}
  S1: {role: separator, separator_type: vibrating_screen, separation_efficiency: 30 %}
  P1: {role: pump, pump_type: centrifugal, Q_nom: 27 m³/h, pressure_head: 12 m}
  U1: {role: upgrading, capacity_m3h: 580 m³/h, ch4_recovery: 99.4 %, ch4_content_in: 52.5 %, ch4_content_out: 97.5 %}
  GS1: {role: gas_holder, capacity_m3: 4400 m³}
  HK1: {role: heating, target_temperature: 52 °C, heat_loss_coefficient: 660 W/K}
  HK2: {role: heating, target_temperature: 53 °C, heat_loss_coefficient: 770 W/K}
  HK3: {role: heating, target_temperature: 52.5 °C, heat_loss_coefficient: 0.62 kW/K}
  K1: {role: boiler, P_th_nom: 320 kW, efficiency: 94 %, fuel_type: dual}
  R1: {role: mixer, mixer_type: jet, power_installed: 18.5 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 17 kW}
  R3: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  K2: {role: boiler, status: option, P_th_nom: 160 kW, efficiency: 86 %, fuel_type: natural_gas}
  R5: {role: mixer, status: option, mixer_type: paddle, power_installed: 11 kW}
connections:
  liquid:
  - F1 -> N1
  - F2 -> N2
  - F3 -> N3
  - N1, N2, N3 -> P1 -> G1
  - G1 -> S1
  gas:
  - F1, N1, F2, N2, F3, N3, G1 -> GS1 -> U1
  - GS1 -> K1
  heat:
  - HK1 -> F3
  - HK2 -> F2
  - HK3 -> F1
  - K1 -> HK1, HK2, HK3
  - K2 -> HK1
  power:
  - R1 -> F1
  - R2 -> F2
  - R3 -> F3
  - R4 -> N3
  - R5 -> G1
addendum:
- {change: N3.V_gross, to: 1820 m³}
- {reroute: F3 -> N3, to: F3 -> N1}
- {reroute: F1 -> N1, to: F1 -> N3}
- {order: R5}
- {order: K2}
- {change: G1.fill_fraction, to: 77 %}
withheld: [S1.separator_type, P1.pump_type, P1.Q_nom, R1.mixer_type, R1.power_installed, K2.efficiency, gas_routing]
