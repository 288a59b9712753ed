from halfboard_cli.main import main

main()
