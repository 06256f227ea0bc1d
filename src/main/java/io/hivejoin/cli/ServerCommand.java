package io.hivejoin.cli;

final class ServerCommand extends Command {
  ServerCommand(Console console) {
    super("server", console, "");
  }

  @Override
  int execute() {
    return 2;
  }
}
