package io.hivejoin.cli;

final class BeelineCommand extends Command {
  BeelineCommand(Console console) {
    super("beeline", console, "");
  }

  @Override
  int execute() {
    return 2;
  }
}
