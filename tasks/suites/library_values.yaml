# The design values that each class of the library reports. A datapoint's other values are not scored.
Digester: [V_liq, V_gas, T_ad, initial_fill_fraction, outflow_time_constant, adm1_backend]
GasStorage: [storage_type, capacity_m3, p_atm_bar, p_min_bar, p_max_bar]
CHP: [P_el_nom, eta_el, eta_th]
BiogasUpgrading: [capacity_m3h, ch4_recovery, ch4_content_in, ch4_content_out]
Flare: [destruction_efficiency]
HeatingSystem: [target_temperature, heat_loss_coefficient]
Boiler: [P_th_nom, efficiency, fuel_type, lhv_biogas, lhv_natural_gas]
Separator: [separator_type, separation_efficiency, ts_solid_target, n_to_solid, p_to_solid, specific_energy,
  fluid_density]
Pump: [pump_type, Q_nom, pressure_head, efficiency, motor_efficiency, fluid_density]
Mixer: [mixer_type, mixing_intensity, tank_volume, tank_diameter, tank_height, impeller_diameter,
  operating_speed, power_installed, on_time_fraction, fluid_density, fluid_viscosity]
Feeder: [feeder_type, substrate_type, Q_max, dosing_accuracy, power_installed]
SubstrateStorage: [storage_type, substrate_type, capacity, temperature, degradation_rate, density, dry_matter,
  vs_content]
GasSensor: [sensor_type, signal_key, unit, output_key, measurement_noise, accuracy, drift_rate, sample_interval,
  response_time, analyzer_method, measurement_delay, detection_limit]
ChemicalSensor: [sensor_type, signal_key, unit, output_key, measurement_noise, accuracy, drift_rate,
  sample_interval, response_time, analyzer_method, measurement_delay, detection_limit]
PhysicalSensor: [sensor_type, signal_key, unit, output_key, measurement_noise, accuracy, drift_rate,
  sample_interval, response_time, temperature_signal_key, temperature_reference, pH_isopotential]
