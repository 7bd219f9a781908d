# What each PDF's text must hold and lack. The files were made for this project, with the program in their name or
# with PyMuPDF. `plain` in reading.py says how a text is spelled for the comparison; ^ precedes a raised mark.
footnote-mark:
  holds: ["450^1", "39.5^2 °C", "190^1) kW", "1450 m^3"]
  lacks: ["4501", "39.52", "1901"]
empty-cells:
  holds: ["|F1|1450||39.5|", "|G1||900|21|"]
two-columns:
  holds: ["with a liquid volume of 1450 m3. Its roof is a double membrane that holds a gas space of 450 m3"]
table-as-columns:
  holds: ["|F1|Fermenter|450 m3|", "|F2|Fermenter|470 m3|", "|G1|Digestate store|900 m3|"]
struck-text:
  holds: ["Gas space 450 m^3"]
  lacks: ["380"]
annotated:  # struck out by an annotation and by pen, covered by a text box, highlighted
  holds: ["Gas space 450 m^3", "Temperature 41 °C", "Volume 1450 m^3", "Output 190 kW"]
  lacks: ["38", "170"]
reportlab-patched:  # white and black patches, a slash, a line, a translucent marker, a mark drawn last
  holds: ["Gas space 450 m^3", "Temperature 41 °C", "Output 190 kW", "Volume 1450 m^3", "Capacity 610^3"]
  lacks: ["38", "212000", "170", "Boiler"]
reportlab-form:  # text, comb and choice fields, check boxes and radio buttons
  holds: ["Gas space in m^3|450", "Liquid volume in m^3|1450", "[ ] decanter|[x] screw press", "[ ] natural gas|[x] biogas", "Agitator|paddle"]
reportlab-tables:  # rules between columns only; stripes
  holds: ["|F1|1450||39.5|", "|F2||470||", "|H1|1450||39.5|", "|H2||470||"]
chromium-marks:  # also printed check boxes, and white text on white and on blue
  holds: ["190^12 kW", "38.3^2 %", "Temperature 41 °C, volume 1450, level 5.5 m", "[ ] decanter [x] screw press", "[x] biogas [ ] natural gas", "Output 250 kW"]
  lacks: ["999", "450a"]
chromium-merged:
  holds: ["|F1|1450|450^1|39.5|", "|F2|1470|470|", "|N1||610|37|", "|G1|2600||21|", "|G2|3100|"]
turned-merged:  # the same on its side, on a cropped page
  holds: ["|F1|1450|450^1|39.5|", "|F2|1470|470|", "|N1||610|37|", "|G1|2600||21|", "|G2|3100|"]
chromium-merged-unruled:
  holds: ["|N1||610|37|", "|G1|2600||21|"]
  doubt: in which cell of a table '39.5' stands
chromium-quote:
  holds: ["|1|Fermenter F1 Inside diameter 18 m, wall height 6 m Double membrane roof with a gas space of 450 m^3|1|212,000|"]
chromium-columns:  # headed columns of prose above a table without rules
  holds: ["clamping rail. Stores The store G1 is a round concrete tank on the north side", "|F2||470|40|", "|G2|2600|||"]
writer-letter:
  holds: ["Gas space 450^1 m^3, temperature 39.5 °C", "|F1|1450||39.5|", "|F2||470|", "holds a gas space of 450 m^3 and is fastened to the top of the wall. The store G1"]
