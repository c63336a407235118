// For game code. Only pinned elements have a page half, in 'tandem-engine/ui/page'.
export {
  Anchor,
  Box,
  Column,
  Focused,
  ForPlayer,
  LayoutSize,
  Menu,
  Panel,
  Row,
  Scroll,
} from '../systems/ui/boxes';
export { activeMenu } from '../systems/ui/focus';
export { pins } from '../systems/ui/pins';
export { ui } from '../systems/ui/plugin';
export { controlName } from '../systems/ui/rebinding';
export { Theme } from '../systems/ui/theme';
export { boundTo } from '../systems/ui/values';
export {
  Activated,
  Bar,
  Button,
  Changed,
  Label,
  Pinned,
  Rebind,
  Slider,
  Toggle,
  TouchButton,
  TouchStick,
  type WidgetEvent,
  wasActivated,
  widget,
} from '../systems/ui/widgets';
