## Invites

invite-connecting = Conectando. O convite vem em seguida.
invite-anywhere =
    { $means ->
        [link] Amigos em qualquer lugar podem abrir este link, ou usar arcade join:
       *[command] Amigos podem entrar de qualquer lugar, se tiverem o arcade:
    }
invite-network =
    { $means ->
        [link] Amigos nesta rede podem abrir este link, ou usar arcade join:
       *[command] Amigos nesta rede podem entrar:
    }
invite-if-open = Amigos podem entrar de qualquer lugar, se a porta estiver aberta:
invite-machine = Isto só funciona neste computador:
invite-offline = Este computador não está em nenhuma rede. Até lá, isto só funciona aqui:
invite-vpn = Isto só funciona na sua VPN. Para os outros, aperte I ou use --public-url:
invite-container = Ninguém de fora alcança o endereço de um contêiner. Aperte I ou use --public-url:
invite-will-copy = O link será copiado assim que funcionar.
invite-host-key = A chave dele é { $fingerprint }
link-changed = O link mudou. Envie o novo aos seus amigos.
audience-anywhere = De qualquer lugar
audience-if-open = De qualquer lugar, se a porta estiver aberta
audience-network = Nesta rede
audience-machine = Neste computador
means-link = no navegador ou com arcade join
means-command = com o arcade instalado
means-ssh = por ssh, com o próprio nome no lugar de NAME
invite-copied = Copiado. { $audience }. Se não colar, selecione a linha.
invite-wrong-key = A chave desse convite está errada: uma letra mudou ou sumiu. Copie-o de novo.
invite-is-relay = Isso é o nome de um relay, e serve para o anfitrião. Peça o convite a ele.
code-too-large = Este código QR precisa de uma janela de { $width }x{ $height }.
hint-code = QR
hint-copy = copiar
hint-internet = pela internet
hint-other-ways = outras formas
hint-always = sim, sempre
hint-direct = rota direta
hint-hosting = quem pode entrar

## A host's relay

relay-unreachable = Não foi possível alcançar o relay.
relay-unknown-name = O nome do relay não foi encontrado: confira se você está online.
relay-tls = Não foi possível cifrar a conexão com o relay ({ $detail }). Confira o relógio, e se esta rede inspeciona o tráfego.
relay-proxy = O proxy em HTTPS_PROXY não leva ao relay ({ $detail }).
relay-refused = O relay recusa este arcade ({ $detail }). Espere, ou atualize o arcade.
relay-throttled = O relay recebeu chamadas demais deste endereço.
relay-slowing = O relay limitou sua velocidade. Quem não tem rota direta pode ter atraso.
relay-aside = O link funciona, mas talvez sem rota direta. U diz por quê.
relays-gone = Nenhum relay público responde. Confira sua conexão, ou atualize o arcade.
relay-not-relay = Quem responde nesse endereço não é um relay do arcade.
relay-wrong-certificate = O relay tem outro certificado: peça o nome dele de novo.
relay-wrong-secret = O relay não aceita este segredo: peça o nome dele de novo.
relay-key-in-use = Outro servidor tem a chave deste. Apague host-key-1.json em um dos dois.
relay-full = O relay está cheio.
trying-again = { $cause } Tentando de novo.

## A host's tunnel

tunnel-contacting = Obtendo um link, 1 de 4: contatando { $service }
tunnel-logging-in = Obtendo um link, 2 de 4: entrando em { $service }
tunnel-naming = Obtendo um link, 3 de 4: esperando o nome em { $service }
tunnel-checking = Obtendo um link, 4 de 4: abrindo-o através de { $service }
tunnel-missing = { $service }: o cloudflared não está instalado.
tunnel-unknown-name = { $service } não foi encontrado. Confira se você está online.
tunnel-down = Não foi possível alcançar { $service }: { $detail }
tunnel-slow = { $service } demora demais para responder. Tentando de novo.
tunnel-rate-limited = { $service } já deu links demais. Nova tentativa em cinco minutos.
tunnel-key-changed = A chave de { $service } mudou, e pode ser um impostor. Se você esperava isso, apague a linha dele em { $detail }
tunnel-login-refused = { $service } não aceita nenhuma das suas chaves. Adicione esta ao authorized_keys: { $detail }
tunnel-forward-refused = { $service } não encaminha a porta, ou ela está ocupada.
tunnel-no-link = { $service } não mostrou nenhum link. Informe um com --public-url.
tunnel-dead-link = O link de { $service } não leva até aqui: { $detail }
tunnel-lost = A conexão com { $service } caiu. Tentando de novo.
tunnel-local = Não é possível usar { $service }: { $detail }

## The question

anywhere-title = Amigos em qualquer lugar
anywhere-by-srv-us = Seu link viria do srv.us, um serviço gratuito mantido por uma pessoa.
anywhere-by-both = Seu link viria da Cloudflare ou, se falhar, do srv.us, um serviço gratuito mantido por uma pessoa.
anywhere-tunnel-sees = Ele vê o seu endereço IP e os dos amigos. Pode ler e mudar tudo o que os navegadores enviam e recebem: o link, a partida, os nomes, o chat e a senha.
anywhere-relays-see = Os relays gratuitos da n0, que faz o iroh, buscariam uma rota direta para os terminais. Eles veem endereços IP, chaves e quanto se envia, e não podem ler.
anywhere-stun = Os navegadores buscariam uma rota direta com { $server }, que só vê endereços IP.
anywhere-guests-see = Quem tem o link pode saber o seu endereço IP.
anywhere-about-own = Seu link viria de { $names }, que você configurou. Ele vê o seu endereço IP e os dos amigos, e pode ler o que os navegadores enviam e recebem.
anywhere-nobody-else = Ninguém mais é contatado.
anywhere-once = Sim, desta vez
anywhere-always = Sim, sempre que eu for anfitrião
anywhere-own = Sim
anywhere-name-own = Usar um relay ou um servidor SSH próprio
anywhere-change-own = Informar outro, ou esquecê-lo
anywhere-public = Ver os serviços públicos
anywhere-not-now = Agora não
anywhere-never = Não, e não ofereça mais
ask-own = Cole o nome que `arcade relay` mostrou, ou ssh://USER@HOST. É usado sempre que você hospeda. Em branco, os dois são esquecidos:
bad-own = Isso não começa com relay:// nem com ssh://USER@HOST
ask-direct = O anfitrião usa os relays gratuitos da n0, que faz o iroh, e eles podem achar uma rota direta e mais rápida. A n0 veria o seu endereço IP e quanto você envia, e não pode ler. O anfitrião saberia o seu endereço IP. Usá-los?

## The hosting menu

hosting-title = Quem pode entrar
hosting-title-about = Amigos em qualquer lugar, esta rede, ssh e senha
hosting-anywhere = De qualquer lugar
hosting-anywhere-about = Um link para amigos em outras casas. Ao desligar, sai quem entrou por aí
hosting-announce = Mostrar nesta rede
hosting-announce-about = Outros nesta rede veem o seu nome, mas nenhuma sala nem segredo
hosting-ssh = Porta SSH
hosting-ssh-about = Quem não tem nada instalado joga por ssh
hosting-password = Senha
hosting-password-about = É pedida a quem chegar de agora em diante
hosting-guests = Convidados
hosting-guests-about = Quem já entrou e não precisa mais de convite
hosting-connecting = conectando
hosting-retrying = falhou, tentando de novo
bad-relay = Esse não é o nome inteiro de um relay. É uma palavra que começa com relay://
ask-new-password = Uma senha para este servidor, ou nada para ficar sem:
password-too-long = Uma senha tem no máximo { $limit } bytes.

## The door

knock = { $name } ({ $address }) bate à porta
knock-by-relay = { $name } bate à porta, pelo relay
knocking = { $count } à porta
knock-let-in = { $name } entrou.
knock-sent-away = { $name } fica de fora.
hint-let-in = abrir
guests-forget = Esquecer { $name }
guests-forget-about = A pessoa sai, e precisa de convite ou de bater de novo
guests-forgotten = Você esqueceu { $name }. Se essa pessoa tem o seu convite, escolha também "Novo código" no menu da sala.
claim = { $name } diz que é { $record }. É mesmo?
claim-granted = { $name } recuperou o histórico.
claim-refused = O histórico de { $name } fica como está.
