from props.cli import main

main()
