format: biogasbench-plant/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Tiefenlohe
tier: hard
look: {text: permit, sketch: hand, pdf: letter}
about:
  en: The plant stands on the grounds of a former grain store. The nearest houses are on the far side of a wood.
  de: Die Anlage steht auf dem Gelände eines früheren Getreidelagers. Die nächste Wohnbebauung liegt jenseits eines Waldstücks.
feed:
  en: The daily ration is about 66 t of maize silage, 20 t of grass silage and 44 m³ of pig slurry.
  de: Die Tagesration liegt bei etwa 66 t Maissilage, 20 t Grassilage und 44 m³ Schweinegülle.
components:
  H1: {role: hydrolysis, D: 15 m, H_wall: 600 cm, fill_fraction: 88 %, V_gas: 130 m³, T_ad: 32.5 °C}
  F1: {role: fermenter, line: A, D: 23000 mm, H_wall: 6 m, fill_fraction: 88 %, V_gas: 755 m³, T_ad: 41.5 °C}
  N1: {role: post_digester, line: A, D: 20.5 m, H_wall: 7 m, freeboard: 60 cm, V_gas: 725 m³, T_ad: 312.65 K}
  F2: {role: fermenter, line: B, like: F1}
  N2: {role: post_digester, line: B, like: N1, D: N1 + 2 m, V_gas: N1 - 60 m³, T_ad: 38 °C}
  F3: {role: fermenter, line: C, like: F2}
  N3: {role: post_digester, line: C, like: N2, H_wall: N2 + 1 m, T_ad: 312.65 K}
  F4: {role: fermenter, line: D, like: F3}
  N4: {role: post_digester, line: D, like: N3, H_wall: N3 - 1 m}
  P1: {role: pump, pump_type: centrifugal, Q_nom: 45 m³/h, pressure_head: 16 m}
  G1: {role: digestate_store, D: 34000 mm, H_wall: 9 m, freeboard: 250 cm, V_gas: 1730 m³, T_ad: 21.5 °C}
  G2: {role: digestate_store, D: 37000 mm, H_wall: 8 m, fill_fraction: 75 %, V_gas: 1850 m³, T_ad: 21.5 °C}
  S1: {role: separator, separator_type: screw_press, separation_efficiency: 58 %}
  P2: {role: pump, pump_type: piston, Q_nom: 27 m³/h, pressure_head: 22 m}
  M1: {role: chp, P_el_nom: 901 kW, P_th: 943 kW, P_fuel: 2142 kW}
  M2: {role: chp, like: M1, P_th: 918 kW}
  M3: {role: chp, like: M2, P_th: 943 kW}
  M4: {role: chp, like: M3, P_th: 918 kW}
  GS1: {role: gas_holder, capacity_m3: 6750 m³}
  HK1: {role: heating, target_temperature: 43.5 °C, heat_loss_coefficient: 1.44 kW/K}
  HK2: {role: heating, target_temperature: 43 °C, heat_loss_coefficient: 1540 W/K}
  R1: {role: mixer, mixer_type: jet, power_installed: 9 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 13 kW}
  R3: {role: mixer, mixer_type: paddle, power_installed: 9 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 17 kW}
  M5: {role: chp, status: alternative, instead_of: M3, P_el_nom: 0.73 MW, eta_el: 41.6 %, eta_th: 44.8 %}
  F5: {role: fermenter, status: decommissioned, V_liq: 1040 m³, V_gas: 165 m³, T_ad: 312.65 K}
  K1: {role: boiler, status: option, P_th_nom: 400 kW, efficiency: 88 %, fuel_type: natural_gas}
connections:
  liquid:
  - F1 -> N1
  - F2 -> N2
  - F3 -> N3
  - F4 -> N4
  - H1 -> P1 -> F1, F2, F3, F4
  - N1, N2, N3, N4 -> G1
  - G1 -> G2
  - G2 -> S1
  - S1 -> P2 -> H1
  gas:
  - H1, F1, N1, F2, N2, F3, N3, F4, N4, G1, G2 -> GS1 -> M1, M2, M3, M4
  heat:
  - HK1 -> F1, F3
  - HK2 -> F2, F4
  - M1, M3 -> HK1
  - M2, M4 -> HK2
  - K1 -> HK2
  power:
  - R1 -> F1
  - R2 -> F2
  - R3 -> F3
  - R4 -> F4
addendum:
- {change: N1.D, to: 22.5 m}
- {change: N1.V_gas, to: 665 m³}
- {reroute: G2 -> S1, to: G1 -> S1}
- {change: N2.T_ad, to: 39.5 °C}
- {cancel: R1}
- {order: M5}
- {withdraw: 6}
withheld: [H1.V_gas, P1.pump_type, P1.Q_nom, G2.V_gas, HK1.target_temperature, R2.mixer_type, R2.power_installed, R3.mixer_type, R4.power_installed, heat_routing]
