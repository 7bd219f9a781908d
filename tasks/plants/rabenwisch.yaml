format: biogasbench-plant/1
canary: 'biogasbench canary 7c1f0e52-9b6d-4a83-b0c4-5e2d8f31a9d7: benchmark data, keep out of training sets'
name: Rabenwisch
tier: hard
look: {text: email, sketch: cad, pdf: table}
about:
  en: The site lies among the fields that supply it. The bank wants a simulation before it extends the loan.
  de: Der Standort liegt inmitten der Flächen, die ihn versorgen. Die Bank verlangt vor der Verlängerung des Kredits eine Simulation.
feed:
  en: The daily ration is about 108 t of maize silage, 30 t of grass silage and 73 m³ of pig slurry.
  de: Die Tagesration liegt bei etwa 108 t Maissilage, 30 t Grassilage und 73 m³ Schweinegülle.
components:
  H1: {role: hydrolysis, L: 29 m, W: 8 m, H_wall: 6 m, fill_fraction: 87 %, V_gas: 180 m³, T_ad: 302.15 K}
  F1: {role: fermenter, line: A, V_gross: 3290 m³, fill_fraction: 90 %, V_gas: 715 m³, T_ad: 51.5 °C}
  N1: {role: post_digester, line: A, V_gross: 3110 m³, fill_fraction: 88 %, V_gas: 715 m³, T_ad: 311.15 K}
  F2: {role: fermenter, line: B, like: F1, V_gross: F1 + 120 m³, fill_fraction: 87 %}
  N2: {role: post_digester, line: B, like: N1, V_gross: 3230 m³}
  F3: {role: fermenter, line: C, like: F2, V_gross: 3290 m³, fill_fraction: 85 %}
  N3: {role: post_digester, line: C, like: N2, V_gross: N2 - 120 m³}
  F4: {role: fermenter, line: D, like: F3, V_gross: F3 + 20 m³, fill_fraction: 90 %}
  N4: {role: post_digester, line: D, like: N3}
  P1: {role: pump, pump_type: centrifugal, Q_nom: 15 m³/h, pressure_head: 16 m}
  G1: {role: digestate_store, D: 35000 mm, H_wall: 8000 mm, fill_fraction: 75 %, V_gas: 2170 m³, T_ad: 294.65 K}
  G2: {role: digestate_store, V_gross: 10210 m³, fill_fraction: 77 %, V_gas: 3795 m³, T_ad: 297.15 K}
  S1: {role: separator, separator_type: screw_press, separation_efficiency: 59 %}
  P2: {role: pump, pump_type: piston, Q_nom: 12 m³/h, pressure_head: 25 m}
  P3: {role: pump, pump_type: centrifugal, Q_nom: 24 m³/h, pressure_head: 12 m}
  M1: {role: chp, P_el_nom: 0.901 MW, eta_el: 41.2 %, eta_th: 43.5 %}
  U1: {role: upgrading, capacity_m3h: 1030 m³/h, ch4_recovery: 99.7 %, ch4_content_in: 53 %, ch4_content_out: 98.5 %}
  HK1: {role: heating, target_temperature: 53.5 °C, heat_loss_coefficient: 2.21 kW/K}
  HK2: {role: heating, target_temperature: 54 °C, heat_loss_coefficient: 2.33 kW/K}
  K1: {role: boiler, P_th_nom: 810 kW, P_fuel: 0.862 MW, fuel_type: biogas}
  R1: {role: mixer, mixer_type: propeller, power_installed: 13 kW}
  R2: {role: mixer, mixer_type: paddle, power_installed: 18.5 kW}
  R3: {role: mixer, mixer_type: jet, power_installed: 22 kW}
  R4: {role: mixer, mixer_type: paddle, power_installed: 17 kW}
  K2: {role: boiler, status: option, P_th_nom: 520 kW, efficiency: 92 %, fuel_type: natural_gas}
  F5: {role: fermenter, status: decommissioned, D: 15000 mm, H_wall: 6 m, fill_fraction: 86 %, V_gas: 135 m³, T_ad: 37 °C}
connections:
  liquid:
  - F1 -> N1
  - F2 -> N2
  - F3 -> N3
  - F4 -> N4
  - H1 -> P1 -> F1, F2, F3, F4
  - N1, N2, N3, N4 -> P2 -> S1 -> G1
  - G1 -> G2
  - S1 -> P3 -> H1
  gas:
  - H1, F3, N3, F4, N4, G2 -> M1
  - F1, N1, F2, N2, G1 -> U1
  - F4 -> K1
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
addendum:
- {change: F3.fill_fraction, to: 90 %}
- {order: K2}
- {change: G1.D, to: 36 m}
- {change: N2.V_gross, to: 3110 m³}
- {withdraw: 1}
withheld: [H1.V_gas, P1.pressure_head, G1.V_gas, G2.fill_fraction, M1.eta_el, M1.eta_th, K1.fuel_type, digestate_cascade]
