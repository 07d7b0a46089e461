package dev.ptxport.translator.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The functions that some roots reach by direct calls, as their summaries stand now. */
public final class CallGraph {
  private static final class Node {
    final Function function;
    final Iterator<Function> unvisited;
    final int number;
    int lowest;
    int component = -1;
    boolean recursive;
    int level;

    Node(Function function, int number) {
      this.function = function;
      this.unvisited = function.summary().callees().iterator();
      this.number = number;
      this.lowest = number;
    }
  }

  private final Map<Function, Node> nodes = new HashMap<>();
  private final List<List<Function>> components = new ArrayList<>();
  private final List<Function> bottomUp = new ArrayList<>();

  /**
   * Finds the cycles by Tarjan's algorithm, with the path in a list, since calls may nest deeply.
   */
  public CallGraph(Collection<Function> roots) {
    List<Node> path = new ArrayList<>();
    List<Node> open = new ArrayList<>();
    for (Function root : roots) {
      if (!nodes.containsKey(root)) {
        enter(root, path, open);
      }
      while (!path.isEmpty()) {
        Node node = path.getLast();
        if (node.unvisited.hasNext()) {
          Function callee = node.unvisited.next();
          Node seen = nodes.get(callee);
          if (seen == null) {
            enter(callee, path, open);
          } else if (seen.component < 0) {
            node.lowest = Math.min(node.lowest, seen.number);
          }
          continue;
        }
        path.removeLast();
        if (node.lowest == node.number) {
          closeComponent(node, open);
        } else {
          path.getLast().lowest = Math.min(path.getLast().lowest, node.lowest);
        }
      }
    }
  }

  private void enter(Function function, List<Node> path, List<Node> open) {
    var node = new Node(function, nodes.size());
    nodes.put(function, node);
    path.add(node);
    open.add(node);
  }

  private void closeComponent(Node first, List<Node> open) {
    boolean recursive =
        open.getLast() != first || first.function.summary().callees().contains(first.function);
    List<Function> members = new ArrayList<>(1);
    while (first.component < 0) {
      Node member = open.removeLast();
      member.component = components.size();
      member.recursive = recursive;
      members.add(member.function);
    }
    components.add(members);
    bottomUp.addAll(members);
  }

  /** Each function after those that it calls, except within a cycle. */
  public List<Function> bottomUp() {
    return Collections.unmodifiableList(bottomUp);
  }

  /** The functions in groups, each of which calls only earlier groups, except within a cycle. */
  public List<List<Function>> levels() {
    List<List<Function>> levels = new ArrayList<>();
    for (Function function : bottomUp) {
      Node node = nodeOf(function);
      for (Function callee : function.summary().callees()) {
        Node below = nodeOf(callee);
        node.level =
            below.component == node.component ? node.level : Math.max(node.level, below.level + 1);
      }
      if (node.level == levels.size()) {
        levels.add(new ArrayList<>());
      }
      levels.get(node.level).add(function);
    }
    return levels;
  }

  public boolean isRecursive(Function function) {
    return nodeOf(function).recursive;
  }

  public boolean inOneCycle(Function a, Function b) {
    return isRecursive(a) && nodeOf(a).component == nodeOf(b).component;
  }

  /**
   * The functions that pass {@code test}, and those that call one that does, however indirectly.
   */
  public Set<Function> reaching(Predicate<Function> test) {
    Set<Function> found = new HashSet<>();
    for (List<Function> component : components) {
      for (Function member : component) {
        if (test.test(member)
            || (!found.isEmpty() && !Collections.disjoint(found, member.summary().callees()))) {
          found.addAll(component);
          break;
        }
      }
    }
    return found;
  }

  /**
   * For each function, what it and all that it calls {@code own}, callees first. One that adds
   * nothing shares its callee's set, so that a long chain of calls takes no more than its length.
   */
  public <T> Map<Function, Set<T>> unions(java.util.function.Function<Function, List<T>> own) {
    Map<Function, Set<T>> unions = new HashMap<>();
    for (List<Function> component : components) {
      List<Set<T>> parts = new ArrayList<>();
      for (Function member : component) {
        member
            .summary()
            .callees()
            .forEach(callee -> parts.add(unions.getOrDefault(callee, Set.of())));
        parts.add(new LinkedHashSet<>(own.apply(member)));
      }
      parts.removeIf(Set::isEmpty);
      Set<T> union =
          parts.size() == 1
              ? parts.getFirst()
              : parts.stream()
                  .flatMap(Set::stream)
                  .collect(Collectors.toCollection(LinkedHashSet::new));
      component.forEach(member -> unions.put(member, union));
    }
    return unions;
  }

  private Node nodeOf(Function function) {
    return requireNonNull(nodes.get(function));
  }
}
