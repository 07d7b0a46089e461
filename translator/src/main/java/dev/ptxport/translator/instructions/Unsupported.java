package dev.ptxport.translator.instructions;

import dev.ptxport.translator.lower.Forms;

/** The instructions that have nothing to be translated to. */
final class Unsupported {
  static final String CLUSTERS = "OpenCL has no clusters of blocks";

  static void define(Forms forms) {
    forms.refuse(
        "textures and surfaces are not translated; read the data with `ld` instead",
        "tex",
        "tld4",
        "txq",
        "suld",
        "sust",
        "sured",
        "suq",
        "istypep");
    forms.refuse(
        "the tensor cores and register control of sm_90 and later are not translated; build for sm_89 or earlier",
        "wgmma",
        "tcgen05",
        "tensormap",
        "setmaxnreg");
    forms.refuse("OpenCL has no memory that spans several devices", "multimem");
    forms.refuse(CLUSTERS, "mapa", "getctarank", "clusterlaunchcontrol");
  }

  private Unsupported() {}
}
