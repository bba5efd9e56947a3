game:
  title: Płomyk
  tagline: Słońce zamarzło. Jesteś ostatnim płomieniem.
places: {wood: Jarzębinowy Las, peak: Zimny Szczyt}
controls: {across: Lewo/prawo, along: Góra/dół, strike: Miecz, leap: Skok, pause: Pauza}
menu:
  play: Graj
  options: Opcje
  quit: Zakończ
  sure: Opuścić tę grę i wrócić do ekranu tytułowego?
  paused: Pauza
  resume: Wznów
  volume: Głośność
  music: Muzyka
  retry: Rozpal się
  again: Zagraj ponownie
languages: {en: English, pl: Polski}
hints:
  walk: "Ruch: {input:across} {input:along}. Znajdź trzy paleniska."
  sword: "{input:strike} to cios mieczem."
  dash: "{input:leap} to szybki unik."
  guarded: Za zimno na ogień. Najpierw pokonaj strażników.
  gate: "Rozpal jeszcze {left, plural, one {# palenisko} few {# paleniska} many {# palenisk} other {# paleniska}}, by stopić lód."
  jump: "{input:leap} to skok. Przytrzymaj, by skoczyć wyżej."
  drop: Naciśnij w dół, by zeskoczyć z kładki.
  ferry: Przepraw się na krze.
  hoist: Poczekaj, aż kra zjedzie.
  sun: Rozbij lód!
warmer: Cieplej!
snuffed:
  title: Płomyk zgasł
  text: Ale węgielek wciąż się tli.
morning:
  title: Dzień dobry!
  sparks: "Słońce dostało od ciebie {run.sparks, plural, one {# iskrę} few {# iskry} many {# iskier} other {# iskry}}."
  deaths: "{run.deaths, plural, =0 {Płomyk nie zgasł ani razu.} one {Płomyk zgasł raz.} few {Płomyk zgasł # razy.} many {Płomyk zgasł # razy.} other {Płomyk zgasł # raza.}}"

# Kithost's own words. `kithost messages games/ember` lists them in English.
kithost:
  input: {Space: Spacja, left-x: Lewa gałka, left-y: Lewa gałka}
  page:
    game: Gra
    connecting: Łączenie…
    lost: "Utracono połączenie. Trwa kolejna próba…\nJeśli gra została zamknięta, uruchom ją ponownie i wybierz Kontynuuj."
    incompatible: Serwer ma inną wersję. Odśwież stronę.
    disconnected: Brak połączenia z serwerem.
    dismiss: Zamknij
    more-faults: "…i jeszcze {count}."
    tap: Dotknij
    stick: Gałka
    sure: Na pewno?
    cancel: Anuluj
    unknown-gamepad: Ta przeglądarka nie zna układu twojego pada. Spróbuj innego trybu pada albo innej przeglądarki.
  options:
    title: Opcje
    volume: Głośność
    musicVolume: Muzyka
    screenShake: Wstrząsy ekranu
    language: Język
    "on": Wł.
    "off": Wył.
  controls:
    title: Sterowanie
    help: Wybierz czynność, by zmienić jej klawisz lub przycisk.
    press: Naciśnij nowy klawisz lub przycisk pada.
    wait: Aby nic nie zmieniać, naciśnij Esc lub poczekaj.
    no-key: Brak klawisza
    gamepad: "Pad: {buttons}"
    shared: "Wspólny z: {others}"
    taken: "{input} ma już przypisanie: {others}."
    move: "Użyj tylko do: {action}"
    share: Użyj do obu
    unusable: Tego klawisza nie można użyć.
    reset: Przywróć domyślne
    reset-sure: Wszystkie klawisze i przyciski wrócą do ustawień początkowych.
    back: Wstecz
    pause: Pauza
    up: Góra
    down: Dół
    left: Lewo
    right: Prawo
  saves:
    title: Zapisane gry
    welcome: Witaj ponownie
    stopped: Gra się zatrzymała
    continue: Kontynuuj
    new-game: Nowa gra
    resume: Wróć do gry
    back: Wróć
    ok: OK
    none: Nie ma jeszcze zapisów.
    load: Wczytaj zapis
    others: Inne zapisy
    earlier: Wcześniejsze zapisy
    autosave: Autozapis
    quick: szybki zapis
    newer-save: Wymaga nowszej wersji
    wrong-game: Z innej gry
    unreadable: Nie można odczytać
    damaged: Uszkodzony
    not-saved: Nie zapisano
    changed: Gra się zmieniła
    download: Pobierz zapis
    download-now: Obecny stan gry
    upload: Wczytaj z pliku
    licences: Licencje
    new-game-sure: Zaczniesz od początku. Z czasem autozapisy nowej gry zastąpią stare.
    load-sure: Opuścisz grę, która teraz trwa.
    load-it: Wczytaj
  start:
    loading: Wczytywanie…
    missing-file: Nie udało się pobrać pliku „{file}”. Sprawdź połączenie i odśwież stronę. Jeśli to nie pomoże, pliku brakuje na serwerze.
    needs-server: Tę grę trzeba otworzyć przez serwer WWW, a nie jako plik. Wgraj jej folder na serwer albo uruchom w nim „python3 -m http.server -b 127.0.0.1” i otwórz http://127.0.0.1:8000.
    sandboxed: Gra nie działa w tej ramce. Otwórz ją w osobnej karcie albo dodaj „allow-same-origin” do atrybutu sandbox ramki.
    old-browser: Ta przeglądarka jest za stara albo ma wyłączone WebAssembly. Użyj aktualnej wersji przeglądarki Firefox, Chrome, Edge lub Safari.
  web:
    progress: Wczytywanie… {percent}%
    starting: Uruchamianie…
    waiting: Oczekiwanie na połączenie…
    updated: Gra została zaktualizowana. Odśwież stronę, by zagrać w nową wersję.
    reload: Odśwież stronę
    cannot-start: Nie można uruchomić gry.
    cannot-start-here: Nie można uruchomić gry w tej przeglądarce.
    crashed: Gra uległa awarii.
    hung: Gra przestała odpowiadać.
    kit-crashed: Gra się zatrzymała, bo jej moduł „{kit}” uległ awarii.
    kit-hung: Gra się zatrzymała, bo jej moduł „{kit}” przestał odpowiadać.
    go-on: Graj od ostatniego zapisu
    download-replay: Pobierz powtórkę dla autora gry
    file-too-large: Ten plik jest za duży na zapis gry.
    file-unreadable: Nie można odczytać tego pliku.
    storage-full: Pamięć przeglądarki jest pełna.
    storage-unavailable: Ta przeglądarka nie pozwala grze niczego zapisać.
    storage-advice: Możesz grać dalej, ale postęp przepadnie po zamknięciu strony. Aby go zachować, otwórz „Zapisane gry” i pobierz zapis.
    saves-back: Zapisy znów można odczytać. Zobacz „Zapisane gry”.
  host:
    saved: Zapisano.
    not-saved: "Nie zapisano gry: {reason}."
    no-save: Nie ma zapisanej gry.
    damaged-save: Ten zapis jest uszkodzony.
    unreadable-save: Nie można odczytać tego zapisu.
    newer-save: Ten zapis wymaga nowszej wersji gry.
    wrong-game: Ten zapis pochodzi z innej gry.
    not-loaded: Ta wersja gry nie może wczytać tego zapisu.
    plugin-fault: Część moda {mod} nie działa. Gra toczy się dalej bez tej części.
    from-newer-game: Ten zapis pochodzi z nowszej wersji gry.
    parked: Na niektóre rzeczy z tego zapisu nie ma miejsca w tej wersji gry. Zostały zachowane i wrócą, gdy znów będzie na nie miejsce.
  game.engine:
    thing-moved: Coś stało w miejscu, którego nie ma już w grze, i zostało przeniesione.
    player-moved: Miejsca, w którym zapisano grę, już nie ma, więc zaczynasz gdzie indziej.
  behavior:
    restarted: Część gry się zmieniła, więc niektóre zdarzenia zaczynają się od nowa.
