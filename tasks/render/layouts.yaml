# The look of the quotes. A layout gives each part of a quote as rows, and takes the rest from `common`.
#
# cells   one pattern for each column; {say[key]} is a phrase from words/. A row that comes out empty is left out
# edges   of the columns, in points from the left margin
# right   the columns that are set flush right
# size    as a multiple of the layout's; `before` is the space above, in points
# ink, fill, rule (below the row)   one of `colours`, or the firm's `accent` or its `tint`

colours: {black: 0 0 0, grey: 0.33 0.33 0.33, light: 0.78 0.78 0.78, white: 1 1 1}
schemes:
  - {accent: 0.13 0.4 0.2, tint: 0.9 0.94 0.9}
  - {accent: 0.08 0.25 0.48, tint: 0.89 0.92 0.96}
  - {accent: 0.55 0.15 0.12, tint: 0.95 0.9 0.89}
  - {accent: 0.05 0.38 0.42, tint: 0.88 0.94 0.94}
  - {accent: 0.62 0.32 0.02, tint: 0.98 0.93 0.87}
  - {accent: 0.25 0.28 0.34, tint: 0.91 0.92 0.93}

# PDF operators, for the top right corner of the first page.
logos:
  - 499 764 44 16 re f 499 783 m 503 808 539 808 543 783 c f
  - 505 764 m 499 794 517 804 543 804 c 545 778 533 762 505 764 c f 1 G 1.6 w 505 764 m 515 780 523 788 534 795 c S
  - 501 764 11 18 re 516 764 11 29 re 531 764 11 40 re f
  - 4 w 522 802 m 539 793 l 539 774 l 522 765 l 505 774 l 505 793 l s 516 777 12 12 re f

# Lowest and highest price in euros, by role, by medium (a metre, or one mounting) and by section.
prices:
  hydrolysis: [68000, 125000]
  fermenter: [210000, 390000]
  post_digester: [190000, 340000]
  digestate_store: [170000, 320000]
  gas_holder: [48000, 115000]
  chp: [240000, 520000]
  upgrading: [950000, 1700000]
  heating: [12000, 29000]
  boiler: [26000, 64000]
  separator: [28000, 62000]
  pump: [7500, 19000]
  mixer: [11000, 27000]
  other: [32000, 88000]
  liquid: [85, 160]
  gas: [110, 210]
  heat: [95, 180]
  power: [1200, 2900]
  groundwork: [9000, 58000]
  services: [4500, 26000]
  metres: [12, 55]  # the length of one pipe run

layouts:
  common:
    parts:
      letterhead:
        - {cells: ["{say[firm]}"], edges: [0, 430], bold: true, size: 1.9, ink: accent}
        - {cells: ["{say[slogan]}"], ink: grey, rule: accent}
      running_head:
        - {cells: ["{say[firm]}", "{say[running]}"], edges: [0, 240, 485], right: [1], size: 0.85, ink: grey, rule: accent}
      foot:
        - {cells: ["{say[domain]}", "{page}"], edges: [0, 300, 485], right: [1], size: 0.8, ink: grey, rule: light}
        - {cells: ["{say[firm]} · {say[address]} · {say[register]}"], size: 0.75, ink: grey, before: 2}
      address:
        - {cells: ["{say[firm]} · {say[address]}"], size: 0.75, ink: grey, before: 40}
        - {cells: ["{say[customer]}"], before: 6}
        - {cells: ["{say[number_head]}", "{say[date_head]}", "{say[contact_head]}"], edges: [0, 140, 280, 485], size: 0.8, ink: grey, before: 40}
        - {cells: ["{say[reference]}", "{say[date]}", "{say[contact]}"], edges: [0, 140, 280, 485]}
        - {cells: ["{say[subject]}"], bold: true, size: 1.3, before: 28}
      paragraph:
        - {cells: ["{text}"], before: 10}
      heading:
        - {cells: ["{text}"], bold: true, size: 1.25, ink: accent, before: 20}
      column_heads: []
      entry: []
      subtotal: []
      sheet: []
      sheet_entry: []
      sum:
        - {cells: ["{number}", "{title}", "{amount}"], edges: [0, 34, 380, 485], right: [2], before: 3}
      totals:
        - {cells: [" "], size: 0.1, rule: black}
        - {cells: ["{say[net]}", "{net}"], edges: [34, 380, 485], right: [1], bold: true, before: 4}
        - {cells: ["{say[vat]} {rate} %", "{vat}"], edges: [34, 380, 485], right: [1], before: 3}
        - {cells: ["{say[gross]}", "{gross}"], edges: [34, 380, 485], right: [1], bold: true, fill: tint, before: 3}
        - {cells: ["{say[totals_note]}"], edges: [34, 485], size: 0.85, ink: grey, before: 5}
      term:
        - {cells: ["{name}", "{text}"], edges: [0, 110, 485], size: 0.92, before: 5}
      acceptance:
        - {cells: ["{say[small_print]}"], size: 0.78, ink: grey, before: 14}
        - {cells: [" "], edges: [0, 260], rule: black, before: 22}
        - {cells: ["{say[signature]}"], size: 0.8, ink: grey, before: 2}
      addendum:
        - {cells: ["{say[addendum_title]}"], bold: true, size: 1.25, ink: accent, before: 20}
        - {cells: ["{say[addendum]}"], before: 10}
      change:
        - {cells: ["{number}.", "{text}"], edges: [10, 38, 485], before: 7}

  # A bill of quantities, with the data under each position.
  table:
    parts:
      column_heads:
        - {cells: ["{say[position_head]}", "{say[title_head]}", "{say[quantity_head]}", "{say[price_head]}", "{say[amount_head]}"],
           edges: [0, 38, 275, 330, 405, 485], right: [2, 3, 4], bold: true, size: 0.9, fill: accent, ink: white, before: 10}
      section:
        - {cells: ["{number}", "{title}"], edges: [0, 38, 485], bold: true, fill: tint, before: 8}
      position:
        - {cells: ["{number}", "{title}", "{quantity}", "{price}", "{amount}"], edges: [0, 38, 275, 330, 405, 485], right: [2, 3, 4], bold: true, before: 8}
        - {cells: ["{notes}"], edges: [38, 345]}
        - {cells: ["{text}"], edges: [38, 345]}
      entry:
        - {cells: ["{label}", "{value}"], edges: [48, 215, 400]}
      subtotal:
        - {cells: ["{say[subtotal]} {number}", "{amount}"], edges: [275, 400, 485], right: [1], rule: black, before: 5}

  # A long letter, with the data in running text.
  letter:
    font: serif
    size: 10.5
    parts:
      letterhead:
        - {cells: ["{say[firm]}"], edges: [0, 430], size: 1.9, ink: accent}
        - {cells: ["{say[slogan]}"], ink: grey}
      address:
        - {cells: ["{say[customer]}"], before: 60}
        - {cells: ["{say[contact]}\n{say[date]}"], right: [0], before: 20}
        - {cells: ["{say[subject]}"], bold: true, size: 1.1, before: 30}
      section:
        - {cells: ["{number}. {title}"], bold: true, size: 1.08, rule: accent, before: 12}
      position:
        - {cells: ["{number}", "{title}", "{quantity}", "{amount}"], edges: [0, 38, 330, 395, 485], right: [2, 3], bold: true, before: 9}
        - {cells: ["{prose}"], edges: [38, 410], before: 1}

  # A price list, followed by a data sheet for each item.
  datasheet:
    size: 9.2
    parts:
      letterhead:
        - {cells: ["{say[firm]}"], edges: [0, 420], bold: true, size: 1.7, fill: accent, ink: white}
        - {cells: ["{say[slogan]}"], edges: [0, 420], fill: tint}
      column_heads:
        - {cells: ["{say[position_head]}", "{say[article_head]}", "{say[title_head]}", "{say[quantity_head]}", "{say[amount_head]}"],
           edges: [0, 36, 92, 350, 405, 485], right: [3, 4], bold: true, size: 0.9, rule: black, before: 10}
      section:
        - {cells: ["{number}", "{title}"], edges: [0, 36, 485], bold: true, ink: accent, rule: light, before: 8}
      position:
        - {cells: ["{number}", "{article}", "{title}", "{quantity}", "{amount}"], edges: [0, 36, 92, 350, 405, 485], right: [3, 4], before: 6}
        - {cells: ["{notes}"], edges: [92, 390], bold: true, size: 0.95}
        - {cells: ["{text}"], edges: [92, 390], size: 0.95, ink: grey}
      sheet:
        - {cells: ["{title}", "{say[position_head]} {number}"], edges: [0, 400, 485], right: [1], bold: true, fill: accent, ink: white, before: 13}
        - {cells: ["{notes}"], fill: tint}
      sheet_entry:
        - {cells: ["{label}", "{value}"], edges: [0, 240, 485], rule: light}
