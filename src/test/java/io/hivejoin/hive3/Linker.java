package io.hivejoin.hive3;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;

/** Finds now what Java would find only when it gets there: a jar's links that lead nowhere. */
final class Linker {
  private final ClassLoader loader;
  private final Set<String> faults = new TreeSet<>();

  private Linker(ClassLoader loader) {
    this.loader = loader;
  }

  static Set<String> faultsOf(Path jar, List<Path> classPath) throws IOException {
    List<URL> urls = new ArrayList<>(List.of(jar.toUri().toURL()));
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    try (JarFile file = new JarFile(jar.toFile());
        URLClassLoader loader =
            new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Linker linker = new Linker(loader);
      new ClassFileImporter().importJar(file).forEach(linker::check);
      return linker.faults;
    }
  }

  private void check(JavaClass type) {
    try {
      Class<?> loaded = load(type);
      if (!Modifier.isAbstract(loaded.getModifiers())) {
        Arrays.stream(loaded.getMethods())
            .filter(method -> Modifier.isAbstract(method.getModifiers()))
            .forEach(method -> faults.add(type.getName() + " does not implement " + method));
      }
      for (JavaAccess<?> access : type.getAccessesFromSelf()) {
        if (!access.getTargetOwner().getName().startsWith("io.hivejoin.")
            && !exists(access.getTarget())) {
          faults.add(type.getName() + " needs " + access.getTarget().getFullName());
        }
      }
    } catch (ClassNotFoundException | LinkageError e) {
      faults.add(type.getName() + ": " + e);
    }
  }

  private boolean exists(AccessTarget target) throws ClassNotFoundException {
    Class<?> owner = load(target.getOwner());
    List<Class<?>> owners = new ArrayList<>(List.of(Object.class));
    ClassUtils.hierarchy(owner, ClassUtils.Interfaces.INCLUDE).forEach(owners::add);
    if (target instanceof AccessTarget.FieldAccessTarget field) {
      Class<?> type = load(field.getRawType());
      return owners.stream()
          .flatMap(found -> Arrays.stream(found.getDeclaredFields()))
          .anyMatch(found -> found.getName().equals(field.getName()) && found.getType() == type);
    }
    AccessTarget.CodeUnitAccessTarget call = (AccessTarget.CodeUnitAccessTarget) target;
    List<Class<?>> parameters = new ArrayList<>();
    for (JavaClass parameter : call.getRawParameterTypes()) {
      parameters.add(load(parameter));
    }
    Class<?> result = load(call.getRawReturnType());
    Stream<? extends Executable> candidates =
        call.getName().equals("<init>")
            ? Arrays.stream(owner.getDeclaredConstructors())
            : owners.stream()
                .<Method>flatMap(found -> Arrays.stream(found.getDeclaredMethods()))
                .filter(found -> found.getName().equals(call.getName()))
                .filter(found -> found.getReturnType() == result);
    return candidates.anyMatch(found -> List.of(found.getParameterTypes()).equals(parameters));
  }

  private Class<?> load(JavaClass type) throws ClassNotFoundException {
    return ClassUtils.getClass(loader, type.getName(), false);
  }
}
