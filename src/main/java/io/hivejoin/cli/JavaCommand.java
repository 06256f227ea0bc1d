package io.hivejoin.cli;

import io.hivejoin.error.WrongCallException;

/** The help of a command that {@code run.sh} carries out itself, once it has its arguments. */
final class JavaCommand extends Command {
  JavaCommand(Console console) {
    super(
        "java",
        console,
        "Runs your own Java program, with hivejoin on its class path and Java tuned as for a job.");
    positional(
        "CLASSPATH", "1", "Your jars and folders of classes, separated by colons.", path -> {});
    positional("CLASS", "1", "The class with the main method.", name -> {});
    positional("ARGUMENT", "0..*", "What the program gets.", argument -> {});
  }

  @Override
  int execute() {
    throw new WrongCallException("write run.sh java CLASSPATH CLASS [ARGUMENT...]");
  }
}
