life = Vida
life-about = Cria cèl·lules en un tauler comú
life-rules =
    A cada torn, una cèl·lula neix o mor segons quantes de les vuit veïnes són vives. En néixer pren el color de la majoria.
    Dibuixa, estampa figures i engega-ho.
    En un duel, les cèl·lules surten d'una reserva que es recarrega. Guanya qui en té més de vives.

option-mode = Mode
value-sandbox = lliure
value-duel = duel
option-mode-about = Joc lliure, o duel contra rellotge per tenir més cèl·lules
option-size = Mida
option-size-about = El costat del tauler, comptant-hi la vora morta
option-density = Densitat
option-density-about = La probabilitat que una cèl·lula comenci viva, de 0 a 1
option-rule = Regla
option-rule-about = Veïnes perquè una cèl·lula neixi (B) i sobrevisqui (S)
option-file = Fitxer
option-file-about = Un patró: RLE, .cells, Life 1.05 o 1.06, o zeros i uns

## Key hints

life-hint-place = posa
life-hint-run = engega/atura
life-hint-stamp = figura
life-hint-step = pas
life-hint-whole = tot el tauler
life-hint-turns = fes N torns
life-hint-rule = regla
life-hint-new = tauler nou
life-hint-clear = buida
life-hint-load = carrega
life-hint-save = desa
life-hint-turn = gira
life-hint-mirror = reflecteix
life-hint-zoom-out = allunya
life-hint-zoom-in = apropa
life-hint-slower = més lent
life-hint-faster = més ràpid
life-hint-last-stamp = figura anterior
life-hint-pan-left = mira a l'esquerra
life-hint-pan-right = mira a la dreta
life-hint-pan-up = mira amunt
life-hint-pan-down = mira avall

## The panel

life-stopped = aturat
life-running = en marxa
life-generation = Generació
life-population = Població
life-time = Segons
life-opening = Posa'n ara! Comença en
life-budget = La teva reserva
life-run = Engega
life-stop = Atura
life-turns-left =
    { $turns ->
        [one] en falta 1
       *[other] en falten { $turns }
    }
life-step = Un pas
life-turns = Fes N torns
life-speed = Velocitat
life-a-second = { $turns } per segon
life-stamp = Figura
life-turn = Gira, reflecteix
life-zoom = Zoom
life-whole = Tot el tauler
life-new = Tauler nou
life-load = Carrega
life-save = Desa

life-stamp-cell = Una cèl·lula
life-stamp-glider = Planador
life-stamp-spaceship = Nau
life-stamp-r-pentomino = R-pentòmino
life-stamp-acorn = Gla
life-stamp-block = Bloc
life-stamp-beehive = Rusc
life-stamp-blinker = Intermitent
life-stamp-pulsar = Púlsar
life-stamp-glider-gun = Canó

## A rule in two sentences

life-born =
    { $counts ->
        [1] Neix amb 1 veïna viva.
       *[other] Neix amb { $counts } veïnes vives.
    }
life-born-never = No neix cap cèl·lula.
life-survives = Sobreviu amb { $counts }.
life-survives-never = No sobreviu cap cèl·lula.
life-or = { $others } o { $last }

## Dialogs

life-ok = d'acord
life-cancel = cancel·la
life-born-with = Neix amb
life-survives-with = Sobreviu amb
life-rule-note = Escriu 3,2,3 o B3/S23, o fes clic als números. El tauler no canvia.
life-turns-count = Torns
life-show = Mostra
life-show-each = cada torn
life-show-by-key = cada torn, amb una tecla
life-show-last = només l'últim torn
life-turns-note = El tauler s'atura després d'aquests torns. G en fa un i R l'atura abans.
life-new-note = Cada cèl·lula comença viva amb aquesta probabilitat: 0 dona un tauler buit. Substitueix el de tothom.
life-load-note = RLE, .cells, Life 1.05, Life 1.06 o una matriu de 0 i 1. Sense mida, el tauler s'ajusta al patró.
life-save-note = El tauler i la regla es desen com a RLE, en aquest ordinador.
life-exists = { $file } ja existeix.
life-old-file = El fitxer antic
life-keep = deixa'l, tria un altre nom
life-replace = substitueix-lo

life-saved = S'ha desat { $file }
life-not-in-duel = Això és per al mode lliure, no per a un duel.
life-not-seated = Només qui juga pot canviar el tauler.
life-no-files = No es poden fer servir fitxers per SSH.
life-no-path = Escriu el nom d'un fitxer.
life-bad-turns = Els torns són un nombre enter entre 1 i { $most }.
life-bad-size = La mida és un nombre enter entre { $least } i { $most }.
life-bad-density = La densitat és un nombre de 0 a 1, com ara 0.35.
life-not-found = No existeix el fitxer { $file }
life-cannot-read = No es pot llegir { $file }: { $cause }
life-cannot-write = No es pot escriure { $file }: { $cause }

## Why a rule is refused

life-rule-unreadable = Una regla són tres nombres de 0 a 8, com ara 3,2,3, o s'escriu com B3/S23.
life-rule-count = El nombre de veïnes va de 0 a 8.
life-rule-backwards = A a,b,c una cèl·lula sobreviu si té de b a c veïnes, així que b no pot superar c.
life-rule-multi-state = No s'admeten regles multiestat.
life-rule-non-totalistic = No s'admeten regles no totalistes.
life-rule-hexagonal = No s'admeten graelles hexagonals.
life-rule-triangular = No s'admeten graelles triangulars.
life-rule-von-neumann = No s'admet el veïnatge de von Neumann.
life-rule-larger-than-life = No s'admeten regles Larger than Life.
life-rule-one-dimensional = No s'admeten regles unidimensionals.
life-rule-klein-bottle = No s'admeten graelles en ampolla de Klein.
life-rule-cross-surface = No s'admeten graelles en pla projectiu.
life-rule-sphere = No s'admeten graelles esfèriques.
life-rule-shifted = No s'admeten graelles amb vores desplaçades.
life-rule-grid = Una graella és :Pw,h o :Tw,h, amb w i h entre 1 i 4094.

## Why a file is refused

life-file = { $file }: { $cause }
life-file-line = { $file }, línia { $line }: { $cause }
life-file-too-large = el fitxer supera el límit de { $mebibytes } MiB.
life-file-compressed = el fitxer està comprimit. Descomprimeix-lo o desa'l com a text.
life-file-not-text = el fitxer no és de text.
life-file-no-pattern = aquí no hi ha cap patró: ni matriu de 0 i 1, ni RLE, text pla, Life 1.05 o Life 1.06.
life-file-macrocell = no s'admeten fitxers macrocell. Desa el patró com a RLE.
life-file-mcell = no s'admeten fitxers MCell. Desa el patró com a RLE.
life-file-rule = regla '{ $text }'. { $cause }
life-file-multi-state = '{ $text }' és una cèl·lula d'un patró multiestat, i aquests no s'admeten.
life-file-not-a-bit = hi ha '{ $text }' on hauria d'anar un 0 o un 1.
life-file-not-a-cell = hi ha '{ $text }' on hauria d'anar una cèl·lula: . si és morta, O o * si és viva.
life-file-not-a-run = hi ha '{ $text }' on RLE porta un nombre seguit de b, o, { "\u0024" }.
life-file-not-a-place = hi ha '{ $text }' on haurien d'anar dos nombres enters, x i y.
life-file-not-a-header = hi ha '{ $text }' on hauria d'anar una capçalera com ara 'x = 3, y = 3'.
life-file-empty-cell = hi ha una cèl·lula buida. Escriu 0 si és morta.
life-file-spaces = aquí no queda clar si els espais són cèl·lules mortes. Escriu . per a cadascuna.
life-file-ragged =
    aquesta fila té { $found ->
        [one] 1 cèl·lula
       *[other] { $found } cèl·lules
    }, però la primera en té { $expected }.
life-file-second-pattern = aquí comença un segon patró. Deixa'n només un per fitxer.
life-file-cut-off = el patró s'acaba abans de l'última fila i sense el '!' final. Potser el fitxer està tallat.
life-file-past-largest = això surt del tauler més gran, de mida { $largest }.
life-file-needs-size = el patró necessita un tauler de mida { $needs }, i la mida és { $size }.
life-file-needs-too-much = el patró necessita un tauler de mida { $needs }, i el màxim en una sala és { $largest }. Prova arcade life.
life-file-needs-area = el patró necessita una graella de { $width },{ $height }, més del que li dona el sufix de la regla.
