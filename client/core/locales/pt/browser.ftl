## What the server says for the page: who invites, and why it refuses

invitation-game = { $name } convida você para jogar { $game }
invitation-cup = { $name } convida você para uma copa
invitation-lobby = { $name } convida você para jogar
refusal-full = Não há lugar agora
refusal-banned = Você não pode entrar
refusal-other = Não deu certo
refusal-again = Tentar de novo
refusal-waiting = Esta página continua tentando sozinha.

## Only in a browser

ask-name = Seu nome:
page-bad-code = Este link não termina em um código de sala, que tem seis letras e números. Talvez esteja cortado.
page-left = Você saiu do arcade.
page-older = Esta página é mais antiga que o servidor, que foi atualizado.
page-crashed = O jogo travou. Seu lugar fica guardado por meio minuto.
page-again = Entrar de novo
page-lobby = Ver todas as salas
page-full-screen = tela cheia
page-called = Sua vez!
page-no-files = uma página web não pode abrir seus arquivos
page-no-storage = este navegador não deixa a página guardar nada
page-replay-too-long = tem mais de { $size } MB

## In place of the terminal's messages with the same ids

hint-keep = salvar replay
replay-kept = O replay está nos seus downloads. Assista com `arcade replay ARQUIVO`.
gif-saved = { $file } está nos seus downloads.
ask-quit-work = Sair? Antes, seu tabuleiro é baixado.
work-saved = Seu tabuleiro está nos seus downloads: { $file }
life-saved = { $file } está nos seus downloads.
hint-copy = copiar link
invite-copied = Link copiado.
cup-recap-copied = Resumo copiado.
notice-tls-required = Este servidor só aceita conexões criptografadas. Troque http:// por https:// no link.
dial-dropped = O servidor em { $address } não responde. Confira sua conexão, e se o anfitrião ainda o mantém ligado.
dial-silent = A página carrega de { $address }, mas o jogo não consegue se conectar. Talvez um proxy ou firewall não deixe passar WebSockets.
setting-name-about = O que os outros veem
setting-ascii-about = Letras em vez de blocos
setting-sound-about = Efeitos
scores-elsewhere = Suas
