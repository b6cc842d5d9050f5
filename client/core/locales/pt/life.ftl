life = Vida
life-about = Crie células num tabuleiro comum
life-rules =
    A cada turno, uma célula nasce ou morre conforme quantas das oito vizinhas estão vivas. Ela nasce com a cor da maioria.
    Desenhe, carimbe figuras e ponha a rodar.
    No duelo, as células saem de uma reserva que se recarrega. Vence quem tiver mais células vivas.

option-mode = Modo
value-sandbox = livre
value-duel = duelo
option-mode-about = Jogo livre, ou duelo contra o relógio por mais células
option-size = Tamanho
option-size-about = O lado do tabuleiro, contando a borda morta
option-density = Densidade
option-density-about = A chance de uma célula começar viva, de 0 a 1
option-rule = Regra
option-rule-about = Vizinhas para uma célula nascer (B) e sobreviver (S)
option-file = Arquivo
option-file-about = Um padrão: RLE, .cells, Life 1.05 ou 1.06, ou 0 e 1

## Key hints

life-hint-place = colocar
life-hint-run = rodar/parar
life-hint-stamp = figura
life-hint-step = passo
life-hint-whole = ver tudo
life-hint-turns = N turnos
life-hint-rule = regra
life-hint-new = novo tabuleiro
life-hint-clear = limpar
life-hint-load = abrir
life-hint-save = salvar
life-hint-turn = girar
life-hint-mirror = espelhar
life-hint-zoom-out = afastar
life-hint-zoom-in = aproximar
life-hint-slower = mais lento
life-hint-faster = mais rápido
life-hint-last-stamp = figura anterior
life-hint-pan-left = ver à esquerda
life-hint-pan-right = ver à direita
life-hint-pan-up = ver acima
life-hint-pan-down = ver abaixo

## The panel

life-stopped = parado
life-running = rodando
life-generation = Geração
life-population = População
life-time = Segundos
life-opening = Posicione já! Começa em
life-budget = Sua reserva
life-run = Rodar
life-stop = Parar
life-turns-left =
    { $turns ->
        [one] falta { $turns }
       *[other] faltam { $turns }
    }
life-step = Um passo
life-turns = Rodar N turnos
life-speed = Velocidade
life-a-second = { $turns } por segundo
life-stamp = Figura
life-turn = Girar, espelhar
life-zoom = Zoom
life-whole = Ver tudo
life-new = Novo tabuleiro
life-load = Abrir
life-save = Salvar

life-stamp-cell = Uma célula
life-stamp-glider = Planador
life-stamp-spaceship = Nave
life-stamp-r-pentomino = R-pentominó
life-stamp-acorn = Bolota
life-stamp-block = Bloco
life-stamp-beehive = Colmeia
life-stamp-blinker = Pisca-pisca
life-stamp-pulsar = Pulsar
life-stamp-glider-gun = Canhão

## A rule in two sentences

life-born =
    { $counts ->
        [1] Nasce com 1 vizinha viva.
       *[other] Nasce com { $counts } vizinhas vivas.
    }
life-born-never = Nenhuma célula nasce.
life-survives = Sobrevive com { $counts }.
life-survives-never = Nenhuma célula sobrevive.
life-or = { $others } ou { $last }

## Dialogs

life-ok = confirmar
life-cancel = cancelar
life-born-with = Nasce com
life-survives-with = Sobrevive com
life-rule-note = Digite 3,2,3 ou B3/S23, ou clique nos números. O tabuleiro não muda.
life-turns-count = Turnos
life-show = Mostrar
life-show-each = cada turno
life-show-by-key = cada turno, com uma tecla
life-show-last = só o último turno
life-turns-note = O tabuleiro para depois desses turnos. G avança um, e R interrompe.
life-new-note = Cada célula começa viva com essa chance: 0 dá um tabuleiro vazio. Substitui o tabuleiro de todos.
life-load-note = RLE, .cells, Life 1.05, Life 1.06 ou uma matriz de 0 e 1. Sem tamanho, o tabuleiro é feito sob medida.
life-save-note = O tabuleiro e a regra são salvos em RLE, neste computador.
life-exists = { $file } já existe.
life-old-file = Arquivo antigo
life-keep = manter, usar outro nome
life-replace = substituir

life-saved = Salvo: { $file }
life-not-in-duel = Isso é para o modo livre, não para um duelo.
life-not-seated = Só quem joga pode mudar o tabuleiro.
life-no-files = Não é possível usar arquivos por SSH.
life-no-path = Digite o nome de um arquivo.
life-bad-turns = Os turnos são um número inteiro de 1 a { $most }.
life-bad-size = O tamanho é um número inteiro de { $least } a { $most }.
life-bad-density = A densidade é um número de 0 a 1, como 0.35.
life-not-found = Não existe o arquivo { $file }
life-cannot-read = Não foi possível ler { $file }: { $cause }
life-cannot-write = Não foi possível gravar { $file }: { $cause }

## Why a rule is refused

life-rule-unreadable = Uma regra são três números de 0 a 8, como 3,2,3, ou se escreve como B3/S23.
life-rule-count = O número de vizinhas vai de 0 a 8.
life-rule-backwards = Em a,b,c uma célula sobrevive com b a c vizinhas, então b não pode ser maior que c.
life-rule-multi-state = Regras multiestado não são aceitas.
life-rule-non-totalistic = Regras não totalísticas não são aceitas.
life-rule-hexagonal = Grades hexagonais não são aceitas.
life-rule-triangular = Grades triangulares não são aceitas.
life-rule-von-neumann = A vizinhança de von Neumann não é aceita.
life-rule-larger-than-life = Regras Larger than Life não são aceitas.
life-rule-one-dimensional = Regras unidimensionais não são aceitas.
life-rule-klein-bottle = Grades em garrafa de Klein não são aceitas.
life-rule-cross-surface = Grades em plano projetivo não são aceitas.
life-rule-sphere = Grades esféricas não são aceitas.
life-rule-shifted = Grades com bordas deslocadas não são aceitas.
life-rule-grid = Uma grade é :Pw,h ou :Tw,h, com w e h de 1 a 4094.

## Why a file is refused

life-file = { $file }: { $cause }
life-file-line = { $file }, linha { $line }: { $cause }
life-file-too-large = o arquivo passa do limite de { $mebibytes } MiB.
life-file-compressed = o arquivo está compactado. Descompacte-o ou salve-o como texto.
life-file-not-text = o arquivo não é de texto.
life-file-no-pattern = não há nenhum padrão aqui: nem matriz de 0 e 1, nem RLE, texto simples, Life 1.05 ou Life 1.06.
life-file-macrocell = arquivos macrocell não são aceitos. Salve o padrão em RLE.
life-file-mcell = arquivos MCell não são aceitos. Salve o padrão em RLE.
life-file-rule = regra '{ $text }'. { $cause }
life-file-multi-state = '{ $text }' é uma célula de um padrão multiestado, e esses não são aceitos.
life-file-not-a-bit = há '{ $text }' onde deveria haver um 0 ou um 1.
life-file-not-a-cell = há '{ $text }' onde deveria haver uma célula: . para morta, O ou * para viva.
life-file-not-a-run = há '{ $text }' onde o RLE tem um número seguido de b, o ou { "\u0024" }.
life-file-not-a-place = há '{ $text }' onde deveria haver dois números inteiros, x e y.
life-file-not-a-header = há '{ $text }' onde deveria haver um cabeçalho como 'x = 3, y = 3'.
life-file-empty-cell = há uma célula vazia. Escreva 0 se estiver morta.
life-file-spaces = aqui não dá para saber se os espaços são células mortas. Escreva . para cada uma.
life-file-ragged =
    esta linha tem { $found ->
        [one] { $found } célula
       *[other] { $found } células
    }, mas a primeira tem { $expected }.
life-file-second-pattern = aqui começa um segundo padrão. Deixe só um por arquivo.
life-file-cut-off = o padrão acaba antes da última linha e sem o '!' final. O arquivo pode estar cortado.
life-file-past-largest = isto ultrapassa o maior tabuleiro, de tamanho { $largest }.
life-file-needs-size = o padrão precisa de um tabuleiro de tamanho { $needs }, e o tamanho é { $size }.
life-file-needs-too-much = o padrão precisa de um tabuleiro de tamanho { $needs }, e o máximo em uma sala é { $largest }. Tente arcade life.
life-file-needs-area = o padrão precisa de uma grade de { $width },{ $height }, mais do que o sufixo da regra lhe dá.
