package dev.ptxport.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.service.testing.Modules;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged command, with a real service and real devices. */
class CommandLineIT {
  @TempDir Path folder;

  @Test
  void aFolderWarmsTheCache() throws Exception {
    List<String> modules = List.of(Modules.fresh(), Modules.fresh(), Modules.fresh(4000));
    for (int i = 0; i < modules.size(); i++) {
      Files.writeString(folder.resolve(i + ".ptx"), modules.get(i));
    }
    Files.writeString(folder.resolve("broken.ptx"), Modules.BROKEN);

    Shell.Finished cold = remote().attempt("ptxport compile . -o cold");
    Shell.Finished warm = remote().attempt("ptxport compile ?.ptx -o warm");

    assertThat(cold.exit()).isOne();
    assertThat(cold.err()).contains("broken.ptx:6:11: error: ").endsWith("0 hits, 4 misses\n");
    assertThat(warm).isEqualTo(new Shell.Finished(0, "", "ptxport: 3 hits, 0 misses\n"));
    for (int i = 0; i < modules.size(); i++) {
      byte[] expected = Modules.spirvOf(modules.get(i));
      assertThat(folder.resolve("cold/" + i + ".spv")).hasBinaryContent(expected);
      assertThat(folder.resolve("warm/" + i + ".spv")).hasBinaryContent(expected);
    }
  }

  @Test
  void aWrongKeyIsAnErrorAndIsNotShown() throws Exception {
    Shell.Finished refused =
        remote()
            .with("PTXPORT_API_KEY", "not-the-key")
            .attempt("ptxport compile -S \"$PROJECT/examples/saxpy.ptx\"");

    assertThat(refused.exit()).isEqualTo(3);
    assertThat(refused.err()).contains("401", "PTXPORT_API_KEY").doesNotContain("not-the-key");
  }

  @Test
  void runsCasesHereAndWritesJUnitXml() throws Exception {
    new Shell(folder)
        .run(
            """
            cp "$PROJECT"/examples/{saxpy,printf}.* .
            sed 's/{"f32": 2}/{"f32": 3}/' saxpy.json > 'wrong <&>.json'
            sed 's/saxpy.ptx/broken.ptx/' saxpy.json > broken.json
            """);
    Files.writeString(folder.resolve("broken.ptx"), Modules.BROKEN);

    Shell.Finished run = new Shell(folder).attempt("ptxport run . --junit report.xml");

    assertThat(run.exit()).isOne();
    assertThat(run.out())
        .contains("PASS    ./saxpy.json", "FAIL    ./wrong <&>.json", "broken.ptx:6:11: error")
        .endsWith("2 passed, 2 failed\n");
    assertThat(inReport("concat(//@tests, //@failures, //@errors)")).isEqualTo("411");
    assertThat(inReport("//testcase[failure]/@name")).isEqualTo("wrong <&>.json");
    assertThat(inReport("//failure/@message")).startsWith("y: 47 of 48 differ");
    assertThat(inReport("//system-out")).isEqualTo("Hello from block 0\n");
  }

  @Test
  void listsTheSameDevicesHereAndOnTheFleet() throws Exception {
    assertThat(new Shell(folder).run("ptxport devices"))
        .contains("Portable Computing Language", "Intel")
        .isEqualTo(remote().run("ptxport devices"));
  }

  @Test
  void findsDevicesWhereNoProcCanBeMountedOnceTold() throws Exception {
    Files.writeString(
        folder.resolve("bwrap"),
        """
        #!/bin/sh
        case " $* " in *" --proc "*) echo "bwrap: Can't mount proc" >&2; exit 1 ;; esac
        exec '%s' "$@"
        """
            .formatted(new Shell(folder).run("type -P bwrap").strip()));
    String inAContainer = "chmod +x bwrap; PATH=$PWD:$PATH ptxport devices";

    assertThat(new Shell(folder).attempt(inAContainer).err())
        .contains("PTXPORT_EXECUTION_SHARE_PROC=true");
    assertThat(new Shell(folder).with("PTXPORT_EXECUTION_SHARE_PROC", true).run(inAContainer))
        .contains("Intel");
  }

  @Test
  void savedFilesGiveTheCleanResult() throws Exception {
    byte[] clean = Modules.spirvOf(Files.readString(Shell.PROJECT.resolve("examples/saxpy.ptx")));
    for (Saved saved : Saved.values()) {
      byte[] module = Files.readAllBytes(saved.writeModule(folder));
      saved.writeCase(folder);
      assertThat(SharedNode.api().post("/compile", "application/octet-stream", module).body())
          .as("%s over HTTP", saved)
          .isEqualTo(clean);
    }

    new Shell(folder).with("LC_ALL", "C").run("ptxport compile *.ptx");
    String report = remote().with("LC_ALL", "C").run("ptxport run .");

    assertThat(report).endsWith(Saved.values().length + " passed, 0 failed\n");
    for (Saved saved : Saved.values()) {
      assertThat(folder.resolve(saved.stem() + ".spv")).hasBinaryContent(clean);
    }
  }

  @Test
  void completesInBash() throws Exception {
    String completions =
        new Shell(folder)
            .run(
                """
                set +eu
                source <(ptxport completion)
                COMP_LINE='ptxport compile --refl' COMP_WORDS=(ptxport compile --refl) COMP_CWORD=2
                _complete_ptxport
                echo "${COMPREPLY[@]}"
                """);

    assertThat(completions).isEqualTo("--reflect\n");
  }

  private Shell remote() {
    return new Shell(folder)
        .with("PTXPORT_SERVER", SharedNode.api().url())
        .with("PTXPORT_API_KEY", SharedNode.KEY);
  }

  private String inReport(String path) throws Exception {
    var parser = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
    var report = parser.parse(folder.resolve("report.xml").toFile());
    return XPathFactory.newDefaultInstance().newXPath().evaluate(path, report);
  }
}
