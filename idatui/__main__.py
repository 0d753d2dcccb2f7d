from idatui.cli import main

main()
