# Wording that all three modalities print alike.
same: {en: "as {base}", de: "wie {base}"}
more: {en: "{amount} more than {base}", de: "{amount} mehr als {base}"}
less: {en: "{amount} less than {base}", de: "{amount} weniger als {base}"}
like: {en: "identical to {base}", de: "baugleich mit {base}"}
like_except: {en: "as {base} unless stated otherwise", de: "wie {base}, soweit nicht anders angegeben"}
option: {en: "option, only if ordered separately", de: "Option, nur bei gesonderter Bestellung"}
alternative: {en: "alternative to {base}, only if ordered separately", de: "Alternative zu {base}, nur bei gesonderter Bestellung"}
decommissioned: {en: "decommissioned", de: "stillgelegt"}
change: {en: "{unit}, {quantity}: changed to {value}.", de: "{unit}, {quantity}: geändert auf {value}."}
change_only: {en: "{unit}, {quantity}: changed to {value}; units that refer to it keep the old value.", de: "{unit}, {quantity}: geändert auf {value}; für darauf bezogene Einheiten gilt der alte Wert."}
order: {en: "{unit} is ordered.", de: "{unit} wird bestellt."}
order_instead: {en: "{unit} is ordered in place of {base}, with the same connections.", de: "{unit} wird anstelle von {base} bestellt, mit denselben Anschlüssen."}
cancel: {en: "{unit} is cancelled.", de: "{unit} entfällt."}
reroute: {en: "The line from {0} to {1} is dropped; a line from {2} to {3} is built instead.", de: "Die Leitung von {0} nach {1} entfällt; stattdessen wird eine Leitung von {2} nach {3} gebaut."}
withdraw: {en: "Change no. {0} in this list is withdrawn.", de: "Änderung Nr. {0} dieser Liste wird zurückgenommen."}
