<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc.dtd">
<topology>
  <object type="Machine" os_index="0" cpuset="0x000000ff" complete_cpuset="0x000000ff" online_cpuset="0x000000ff" allowed_cpuset="0x000000ff" nodeset="0x0000003f" complete_nodeset="0x0000003f" allowed_nodeset="0x0000003f">
    <object type="Package" os_index="0" cpuset="0x0000000f" complete_cpuset="0x0000000f" online_cpuset="0x0000000f" allowed_cpuset="0x0000000f" nodeset="0x00000013" complete_nodeset="0x00000013" allowed_nodeset="0x00000013">
      <object type="NUMANode" os_index="4" cpuset="0x0000000f" complete_cpuset="0x0000000f" online_cpuset="0x0000000f" allowed_cpuset="0x0000000f" nodeset="0x00000013" complete_nodeset="0x00000013" allowed_nodeset="0x00000013" local_memory="1073741824">
        <object type="NUMANode" os_index="0" cpuset="0x00000003" complete_cpuset="0x00000003" online_cpuset="0x00000003" allowed_cpuset="0x00000003" nodeset="0x00000011" complete_nodeset="0x00000011" allowed_nodeset="0x00000011" local_memory="1073741824">
          <object type="Core" os_index="0" cpuset="0x00000001" complete_cpuset="0x00000001" online_cpuset="0x00000001" allowed_cpuset="0x00000001" nodeset="0x00000011" complete_nodeset="0x00000011" allowed_nodeset="0x00000011">
            <object type="PU" os_index="0" cpuset="0x00000001" complete_cpuset="0x00000001" online_cpuset="0x00000001" allowed_cpuset="0x00000001" nodeset="0x00000011" complete_nodeset="0x00000011" allowed_nodeset="0x00000011"/>
          </object>
          <object type="Core" os_index="1" cpuset="0x00000002" complete_cpuset="0x00000002" online_cpuset="0x00000002" allowed_cpuset="0x00000002" nodeset="0x00000011" complete_nodeset="0x00000011" allowed_nodeset="0x00000011">
            <object type="PU" os_index="1" cpuset="0x00000002" complete_cpuset="0x00000002" online_cpuset="0x00000002" allowed_cpuset="0x00000002" nodeset="0x00000011" complete_nodeset="0x00000011" allowed_nodeset="0x00000011"/>
          </object>
        </object>
        <object type="NUMANode" os_index="1" cpuset="0x0000000c" complete_cpuset="0x0000000c" online_cpuset="0x0000000c" allowed_cpuset="0x0000000c" nodeset="0x00000012" complete_nodeset="0x00000012" allowed_nodeset="0x00000012" local_memory="1073741824">
          <object type="Core" os_index="2" cpuset="0x00000004" complete_cpuset="0x00000004" online_cpuset="0x00000004" allowed_cpuset="0x00000004" nodeset="0x00000012" complete_nodeset="0x00000012" allowed_nodeset="0x00000012">
            <object type="PU" os_index="2" cpuset="0x00000004" complete_cpuset="0x00000004" online_cpuset="0x00000004" allowed_cpuset="0x00000004" nodeset="0x00000012" complete_nodeset="0x00000012" allowed_nodeset="0x00000012"/>
          </object>
          <object type="Core" os_index="3" cpuset="0x00000008" complete_cpuset="0x00000008" online_cpuset="0x00000008" allowed_cpuset="0x00000008" nodeset="0x00000012" complete_nodeset="0x00000012" allowed_nodeset="0x00000012">
            <object type="PU" os_index="3" cpuset="0x00000008" complete_cpuset="0x00000008" online_cpuset="0x00000008" allowed_cpuset="0x00000008" nodeset="0x00000012" complete_nodeset="0x00000012" allowed_nodeset="0x00000012"/>
          </object>
        </object>
      </object>
    </object>
    <object type="Package" os_index="1" cpuset="0x000000f0" complete_cpuset="0x000000f0" online_cpuset="0x000000f0" allowed_cpuset="0x000000f0" nodeset="0x0000002c" complete_nodeset="0x0000002c" allowed_nodeset="0x0000002c">
      <object type="NUMANode" os_index="5" cpuset="0x000000f0" complete_cpuset="0x000000f0" online_cpuset="0x000000f0" allowed_cpuset="0x000000f0" nodeset="0x0000002c" complete_nodeset="0x0000002c" allowed_nodeset="0x0000002c" local_memory="1073741824">
        <object type="NUMANode" os_index="2" cpuset="0x00000030" complete_cpuset="0x00000030" online_cpuset="0x00000030" allowed_cpuset="0x00000030" nodeset="0x00000024" complete_nodeset="0x00000024" allowed_nodeset="0x00000024" local_memory="1073741824">
          <object type="Core" os_index="0" cpuset="0x00000010" complete_cpuset="0x00000010" online_cpuset="0x00000010" allowed_cpuset="0x00000010" nodeset="0x00000024" complete_nodeset="0x00000024" allowed_nodeset="0x00000024">
            <object type="PU" os_index="4" cpuset="0x00000010" complete_cpuset="0x00000010" online_cpuset="0x00000010" allowed_cpuset="0x00000010" nodeset="0x00000024" complete_nodeset="0x00000024" allowed_nodeset="0x00000024"/>
          </object>
          <object type="Core" os_index="1" cpuset="0x00000020" complete_cpuset="0x00000020" online_cpuset="0x00000020" allowed_cpuset="0x00000020" nodeset="0x00000024" complete_nodeset="0x00000024" allowed_nodeset="0x00000024">
            <object type="PU" os_index="5" cpuset="0x00000020" complete_cpuset="0x00000020" online_cpuset="0x00000020" allowed_cpuset="0x00000020" nodeset="0x00000024" complete_nodeset="0x00000024" allowed_nodeset="0x00000024"/>
          </object>
        </object>
        <object type="NUMANode" os_index="3" cpuset="0x000000c0" complete_cpuset="0x000000c0" online_cpuset="0x000000c0" allowed_cpuset="0x000000c0" nodeset="0x00000028" complete_nodeset="0x00000028" allowed_nodeset="0x00000028" local_memory="1073741824">
          <object type="Core" os_index="2" cpuset="0x00000040" complete_cpuset="0x00000040" online_cpuset="0x00000040" allowed_cpuset="0x00000040" nodeset="0x00000028" complete_nodeset="0x00000028" allowed_nodeset="0x00000028">
            <object type="PU" os_index="6" cpuset="0x00000040" complete_cpuset="0x00000040" online_cpuset="0x00000040" allowed_cpuset="0x00000040" nodeset="0x00000028" complete_nodeset="0x00000028" allowed_nodeset="0x00000028"/>
          </object>
          <object type="Core" os_index="3" cpuset="0x00000080" complete_cpuset="0x00000080" online_cpuset="0x00000080" allowed_cpuset="0x00000080" nodeset="0x00000028" complete_nodeset="0x00000028" allowed_nodeset="0x00000028">
            <object type="PU" os_index="7" cpuset="0x00000080" complete_cpuset="0x00000080" online_cpuset="0x00000080" allowed_cpuset="0x00000080" nodeset="0x00000028" complete_nodeset="0x00000028" allowed_nodeset="0x00000028"/>
          </object>
        </object>
      </object>
    </object>
  </object>
</topology>
