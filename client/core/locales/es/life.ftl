life = Vida
life-about = Cría células en un tablero común
life-rules =
    En cada turno, una célula nace o muere según cuántas de sus ocho vecinas viven. Al nacer toma el color de la mayoría.
    Dibuja, estampa figuras y ponlo en marcha.
    En un duelo, las células salen de una reserva que se recarga. Gana quien tenga más vivas.

option-mode = Modo
value-sandbox = libre
value-duel = duelo
option-mode-about = Juego libre, o duelo contrarreloj por tener más células
option-size = Tamaño
option-size-about = El lado del tablero, contando su borde muerto
option-density = Densidad
option-density-about = La probabilidad de que una célula empiece viva, de 0 a 1
option-rule = Regla
option-rule-about = Vecinas para que una célula nazca (B) y sobreviva (S)
option-file = Archivo
option-file-about = Un patrón: RLE, .cells, Life 1.05 o 1.06, o ceros y unos

## Key hints

life-hint-place = poner
life-hint-run = iniciar/parar
life-hint-stamp = figura
life-hint-step = paso
life-hint-whole = ver todo
life-hint-turns = N turnos
life-hint-rule = regla
life-hint-new = nuevo tablero
life-hint-clear = vaciar
life-hint-load = cargar
life-hint-save = guardar
life-hint-turn = girar
life-hint-mirror = reflejar
life-hint-zoom-out = alejar
life-hint-zoom-in = acercar
life-hint-slower = más lento
life-hint-faster = más rápido
life-hint-last-stamp = figura anterior
life-hint-pan-left = ver izquierda
life-hint-pan-right = ver derecha
life-hint-pan-up = ver arriba
life-hint-pan-down = ver abajo

## The panel

life-stopped = parado
life-running = en marcha
life-generation = Generación
life-population = Población
life-time = Segundos
life-opening = ¡Coloca ya! Empieza en
life-budget = Tu reserva
life-run = Iniciar
life-stop = Parar
life-turns-left =
    { $turns ->
        [one] falta 1
       *[other] faltan { $turns }
    }
life-step = Un paso
life-turns = Avanzar N turnos
life-speed = Velocidad
life-a-second = { $turns } por segundo
life-stamp = Figura
life-turn = Girar, reflejar
life-zoom = Zoom
life-whole = Ver todo
life-new = Nuevo tablero
life-load = Cargar
life-save = Guardar

life-stamp-cell = Una célula
life-stamp-glider = Planeador
life-stamp-spaceship = Nave
life-stamp-r-pentomino = R-pentominó
life-stamp-acorn = Bellota
life-stamp-block = Bloque
life-stamp-beehive = Colmena
life-stamp-blinker = Intermitente
life-stamp-pulsar = Púlsar
life-stamp-glider-gun = Cañón

## A rule in two sentences

life-born =
    { $counts ->
        [1] Nace con 1 vecina viva.
       *[other] Nace con { $counts } vecinas vivas.
    }
life-born-never = No nace ninguna célula.
life-survives = Sobrevive con { $counts }.
life-survives-never = No sobrevive ninguna célula.
life-or = { $others } o { $last }

## Dialogs

life-ok = aceptar
life-cancel = cancelar
life-born-with = Nace con
life-survives-with = Sobrevive con
life-rule-note = Escribe 3,2,3 o B3/S23, o haz clic en los números. El tablero no cambia.
life-turns-count = Turnos
life-show = Mostrar
life-show-each = cada turno
life-show-by-key = cada turno, con una tecla
life-show-last = solo el último turno
life-turns-note = El tablero se para tras esos turnos. G avanza uno y R lo para antes.
life-new-note = Cada célula empieza viva con esa probabilidad: 0 da un tablero vacío. Sustituye el tablero de todos.
life-load-note = RLE, .cells, Life 1.05, Life 1.06 o una matriz de 0 y 1. Sin tamaño, el tablero se hace a medida.
life-save-note = El tablero y su regla se guardan como RLE, en este equipo.
life-exists = { $file } ya existe.
life-old-file = El anterior
life-keep = dejarlo, usar otro nombre
life-replace = reemplazarlo

life-saved = Guardado: { $file }
life-not-in-duel = Eso es para el modo libre, no para un duelo.
life-not-seated = Solo quien juega puede cambiar el tablero.
life-no-files = No se pueden usar archivos por SSH.
life-no-path = Escribe el nombre de un archivo.
life-bad-turns = Los turnos son un número entero de 1 a { $most }.
life-bad-size = El tamaño es un número entero de { $least } a { $most }.
life-bad-density = La densidad es un número de 0 a 1, como 0.35.
life-not-found = No existe el archivo { $file }
life-cannot-read = No se puede leer { $file }: { $cause }
life-cannot-write = No se puede escribir { $file }: { $cause }

## Why a rule is refused

life-rule-unreadable = Una regla son tres números de 0 a 8, como 3,2,3, o se escribe como B3/S23.
life-rule-count = El número de vecinas va de 0 a 8.
life-rule-backwards = En a,b,c una célula sobrevive con entre b y c vecinas, así que b no puede superar a c.
life-rule-multi-state = No se admiten reglas multiestado.
life-rule-non-totalistic = No se admiten reglas no totalistas.
life-rule-hexagonal = No se admiten rejillas hexagonales.
life-rule-triangular = No se admiten rejillas triangulares.
life-rule-von-neumann = No se admite la vecindad de von Neumann.
life-rule-larger-than-life = No se admiten reglas Larger than Life.
life-rule-one-dimensional = No se admiten reglas unidimensionales.
life-rule-klein-bottle = No se admiten rejillas en botella de Klein.
life-rule-cross-surface = No se admiten rejillas en plano proyectivo.
life-rule-sphere = No se admiten rejillas esféricas.
life-rule-shifted = No se admiten rejillas con bordes desplazados.
life-rule-grid = Una rejilla es :Pw,h o :Tw,h, con w y h de 1 a 4094.

## Why a file is refused

life-file = { $file }: { $cause }
life-file-line = { $file }, línea { $line }: { $cause }
life-file-too-large = el archivo supera el límite de { $mebibytes } MiB.
life-file-compressed = el archivo está comprimido. Descomprímelo o guárdalo como texto.
life-file-not-text = el archivo no es de texto.
life-file-no-pattern = aquí no hay ningún patrón: ni matriz de 0 y 1, ni RLE, texto plano, Life 1.05 o Life 1.06.
life-file-macrocell = no se admiten archivos macrocell. Guarda el patrón como RLE.
life-file-mcell = no se admiten archivos MCell. Guarda el patrón como RLE.
life-file-rule = regla '{ $text }'. { $cause }
life-file-multi-state = '{ $text }' es una célula de un patrón multiestado, y esos no se admiten.
life-file-not-a-bit = hay '{ $text }' donde debería ir un 0 o un 1.
life-file-not-a-cell = hay '{ $text }' donde debería ir una célula: . si está muerta, O o * si está viva.
life-file-not-a-run = hay '{ $text }' donde RLE lleva un número seguido de b, o, { "\u0024" }.
life-file-not-a-place = hay '{ $text }' donde deberían ir dos números enteros, x e y.
life-file-not-a-header = hay '{ $text }' donde debería ir una cabecera como 'x = 3, y = 3'.
life-file-empty-cell = hay una célula vacía. Escribe 0 si está muerta.
life-file-spaces = aquí no está claro si los espacios son células muertas. Escribe . por cada una.
life-file-ragged =
    esta fila tiene { $found ->
        [one] 1 célula
       *[other] { $found } células
    }, pero la primera tiene { $expected }.
life-file-second-pattern = aquí empieza un segundo patrón. Deja solo uno por archivo.
life-file-cut-off = el patrón acaba antes de su última fila y sin el '!' final. Puede que el archivo esté cortado.
life-file-past-largest = esto se sale del tablero más grande, de tamaño { $largest }.
life-file-needs-size = el patrón necesita un tablero de tamaño { $needs }, y el tamaño es { $size }.
life-file-needs-too-much = el patrón necesita un tablero de tamaño { $needs }, y el máximo en una sala es { $largest }. Prueba con arcade life.
life-file-needs-area = el patrón necesita una rejilla de { $width },{ $height }, más de lo que le da el sufijo de la regla.
